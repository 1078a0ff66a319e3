# Both always run, as pre-commit would skip a commit that only deletes files.
- id: godeps-check
  name: godeps check
  description: Fail a commit that adds a cycle or breaks a rule
  entry: godeps check
  language: python
  pass_filenames: false
  always_run: true

- id: godeps-docs
  name: godeps docs
  description: Refresh the diagrams that godeps.toml and Markdown files declare
  entry: python -P -m godeps.cli.docs_hook
  language: python
  pass_filenames: false
  always_run: true

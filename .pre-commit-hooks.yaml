- id: godeps-check
  name: godeps check
  description: Fail a commit that adds a cyclic dependency
  entry: godeps check
  language: python
  pass_filenames: false
  files: '(\.go|(^|/)(go\.mod|go\.work|godeps\.toml|godeps\.baseline))$'

- id: godeps-docs
  name: godeps docs
  description: Refresh the diagrams that godeps.toml and Markdown files declare
  entry: godeps docs
  language: python
  pass_filenames: false
  files: '(\.(go|mdx?|markdown|svg|mmd)|(^|/)(go\.mod|go\.work|godeps\.toml))$'

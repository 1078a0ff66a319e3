"""Diagrams in documentation, which reach a reader by one of two routes.

`godeps docs` keeps committed diagrams up to date. `declared_diagrams` lists those that the config
and the Markdown pages declare, and `refresh` compares each with the code, by the `fingerprint` that
its stamp holds (see `stamps`).

The MkDocs and Sphinx extensions commit nothing. They call `inline_figure` while the site is built.
"""

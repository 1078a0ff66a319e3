"""Compares the API of two revisions, by the rules of Go's apidiff.

`changes.py` is the way in. `suspects.py` narrows the work to the names that an edit may affect,
`comparison.py` compares each of them, and `type_matching.py` says which types are the same.
"""

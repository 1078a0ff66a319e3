"""Reads what git tracks: the index, commits, submodules and history.

`index.py` and `checkout.py` read git's files themselves, so an ordinary run needs no git program.
`commit_tree.py` and `work_tree.py` are the two trees that take files from git's objects.
"""

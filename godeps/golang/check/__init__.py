"""Types Go's declarations and bodies when they are asked for, and records what each uses.

It reports no type errors: code that does not compile, and packages whose source is absent, only
make types unknown. `checker.py` is the way in for types, and `runs.py` for uses.
"""

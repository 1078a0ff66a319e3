"""A graph and its communities in, a scene out.

Every machine must give the same scene, so this package keeps to + - * / and `sqrt`, which IEEE 754
fixes to the last bit. It adds floats with `fsum` or a loop, since `sum` changed in Python 3.12, and
draws on nothing of `random` but `Random(seed).random`.
"""

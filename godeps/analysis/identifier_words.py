"""Splits an identifier into words, at its capitals and underscores."""

import re

WORD = re.compile(r"[A-Z]{2,}\d*(?![a-z])|[^\W\d_][^\W_A-Z]*|\d+")


def find_words(name: str, runs: str = ".+") -> list[re.Match[str]]:
    """Find `k8s`, `HTTP` and `Client` in `k8sHTTPClient`. No word goes beyond a match of `runs`."""
    return [word for run in re.finditer(runs, name) for word in WORD.finditer(name, *run.span())]

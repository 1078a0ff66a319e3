"""Follows calls: the chain from one symbol to another, and the flow around a function.

`edges` is the way to a graph that may be worked out only as it is asked for. `chains` and `walk`
search it, and `cards` decides what the picture of a flow says, once for all formats.
"""

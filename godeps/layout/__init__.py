"""The layout turns a graph and its communities into a scene, which says where everything goes.

`engine_choice.lay_out` is the entry point. It chooses one of the `engines`, or `incremental` layout
if there is a previous scene. Both are built on `placement`, which positions the nodes, and on
`routing`, which draws the edges. The other modules here hold the types that they all share.

Every machine must give the same scene, so this package keeps to + - * / and `sqrt`, which IEEE 754
fixes to the last bit. It adds floats with `fsum` or a loop, since `sum` changed in Python 3.12, and
uses nothing from `random` but `Random(seed).random`.
"""

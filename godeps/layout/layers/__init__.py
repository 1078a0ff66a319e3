"""Layered drawing of boxes and arrows, after Sugiyama. It knows nothing of graphs or of text.

`arrangement.arrange` is the entry point. It puts the boxes in rows (`ranking`), leads each arrow
through the rows that it passes (`grid`), orders each row (`crossings`), gives all of that an x
(`coordinates`), and routes the arrows between the rows at right angles (`channels`).
"""

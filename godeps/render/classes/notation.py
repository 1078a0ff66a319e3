"""The arrows of the text formats, and their legend, which can show one only by characters."""

from godeps.analysis.class_diagram import ClassDiagram

ARROWS = {"embeds": "--|>", "implements": "..|>", "holds": "-->", "uses": "..>"}
"""Mermaid and PlantUML write them alike."""
_SAMPLES = {"embeds": "──▷", "implements": "- - ▷", "holds": "──>", "uses": "- - >"}


def legend_lines(diagram: ClassDiagram) -> list[str]:
    """Return a line for each kind of arrow that the diagram has."""
    return [f"{_SAMPLES[meaning]} {words}" for meaning, words in diagram.legend().items()]

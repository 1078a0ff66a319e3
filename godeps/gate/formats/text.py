"""For a terminal: a few tangles in full, then one line each."""

import textwrap
from collections.abc import Iterator

from godeps.gate.finding import Verdict
from godeps.gate.formats.story import Story, advice, footnotes, story_of, summary
from godeps.wording import visible

_IN_FULL = 5
_IN_BRIEF = 30


def render(verdict: Verdict) -> str:
    stories = [story_of(finding) for finding in verdict.findings[: _IN_FULL + _IN_BRIEF]]
    blocks = [[headline(story), *details(story)] for story in stories[:_IN_FULL]]
    blocks.append([headline(story) for story in stories[_IN_FULL:]])
    if unlisted := len(verdict.findings) - len(stories):
        blocks[-1].append(f"... and {unlisted:,} more; `--format json` lists them all")
    for heading, lines, omitted in footnotes(verdict):
        blocks.append([f"{heading}:", *(f"  {line}" for line in lines), *_more(omitted, "  ")])
    blocks.append([f"{summary(verdict)}."])
    if verdict.findings:
        blocks[-1] += textwrap.wrap(advice(verdict), 100, break_on_hyphens=False)
    return "\n\n".join("\n".join(map(visible, block)) for block in blocks if block) + "\n"


def headline(story: Story) -> str:
    return f"{story.place}: {story.title}: {story.reference}"


def details(story: Story) -> Iterator[str]:
    rows = [row for section in story.sections for row in section.rows]
    places, references = (max(len(row[column]) for row in rows) for column in (0, 1))
    for section in story.sections:
        yield f"  {section.heading}:"
        for row in section.rows:
            yield f"    {row.place:{places}}  {row.reference:{references}}  {row.how}"
        yield from _more(section.omitted, "    ")


def _more(omitted: int, indent: str) -> list[str]:
    return [f"{indent}... and {omitted:,} more"] if omitted else []

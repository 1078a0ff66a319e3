"""For a pull-request comment, which holds 65,536 characters, or a step summary."""

from collections.abc import Iterator

from godeps.gate.finding import Verdict
from godeps.gate.formats.story import Story, advice, footnotes, story_of, summary
from godeps.wording import markdown_code as code

_ROOM = 50_000


def render(verdict: Verdict) -> str:
    blocks = [f"## godeps: {summary(verdict)}"]
    size = 0
    for shown, finding in enumerate(verdict.findings):
        block = "\n".join(_lines(story_of(finding)))
        if (size := size + len(block)) > _ROOM:
            blocks.append(f"... and {len(verdict.findings) - shown:,} more.")
            break
        blocks.append(block)
    for heading, lines, omitted in footnotes(verdict):
        blocks.append(
            "\n".join([f"{heading}:", "", *(f"- {code(x)}" for x in lines), *_more(omitted)])
        )
    if verdict.findings:
        blocks.append(advice(verdict))
    return "\n\n".join(blocks) + "\n"


def _lines(story: Story) -> Iterator[str]:
    yield from (f"### {story.title}", "", f"{code(story.reference)} at {code(story.place)}")
    for section in story.sections:
        yield from ("", f"{section.heading}:", "")
        for row in section.rows:
            yield f"- {code(row.reference)} at {code(row.place)} ({code(row.how)})"
        yield from _more(section.omitted)


def _more(omitted: int) -> list[str]:
    return [f"- ... and {omitted:,} more"] if omitted else []

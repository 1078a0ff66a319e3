"""Recognise the files that godeps wrote, so that `godeps docs` never overwrites a person's own.

Each format names godeps as its maker near its start, where a truncated or conflicted file still
does. A new format writes `MARK` in a comment, or a field `generator`, and needs nothing here.
"""

import re

from godeps.sources.text import decode_leniently

MARK = "generator: godeps"

# GEXF and PNG have a field of their own for the maker, and a DOT graph is named after it.
_MAKER = re.compile(r'(?:generator|<creator|tEXtSoftware|digraph)["=:> \0]{1,4}godeps(?![\w-])')
# A formatter or a minifier may reorder, requote or wrap the attributes of a page's mark.
_PAGE_MAKER = re.compile(
    r"""<meta(?:\s+(?:name=["']?generator|content=["']?godeps)["']?){2}\s*/?>""", re.IGNORECASE
)
_START_LENGTH = 2000

# This list is closed. It covers what earlier releases wrote without the mark, and GraphDef text,
# which allows no comment.
_UNMARKED = (
    r"godeps-stamp\W{1,5}1-[0-9a-f]{16}",
    r"<svg\s[^>]*\sdata-level=|"
    r"""<g\s[^>]*\bid=["'](?:edges|nodes)["'][^>]*>\s*<[^>]*\sclass=["']id_""",
    r'"schema":\s*1,\s*"level":',
    r"config: \{flowchart: \{nodeSpacing: 26,|classDef concrete fill:",
    r'<key id="level" for="graph" attr\.name="level"',
    r'key: "godeps_id"|\Aversions \{\s*producer: 27\s*\}\s*\Z',
)
# Nothing is lost with a file that is empty, or that was cut short within its first tag.
_NO_CONTENT = r"\A\s*+(?:<\?xml[^>]*+>\s*+)?(?:<[^>]*+|\{)?\s*+\Z"


def is_own_output(content: bytes) -> bool:
    """Tell whether godeps wrote this file, or the file holds nothing that could be lost."""
    text = decode_leniently(content)
    start = text[:_START_LENGTH]
    if re.search(r"<html\b", start, re.IGNORECASE):
        # A person may paste a picture from godeps into a page, so only the page's own mark counts.
        return bool(_PAGE_MAKER.search(text))
    return bool(_MAKER.search(start) or re.search("|".join([*_UNMARKED, _NO_CONTENT]), text))

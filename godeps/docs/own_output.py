"""Whether godeps drew a file, so that a wrong `output` never costs anyone their own."""

import re

# Each format names its maker near its start, which a truncated or conflicted file still has.
_SIGNS = re.compile(
    "|".join(
        [
            r"godeps-stamp\W{1,5}1-[0-9a-f]{16}",
            r"<svg\s[^>]*\sdata-level=",
            r"""<g\s[^>]*\bid=["'](?:edges|nodes)["'][^>]*>\s*<[^>]*\sclass=["']id_""",
            r"\A.PNG[\s\S]{0,200}tEXtSoftware\0godeps",
            r'"schema":\s*1,\s*"level":',
            r"config: \{flowchart: \{nodeSpacing: 26,|classDef concrete fill:",
            r"\bdigraph godeps\b",
            r"<creator>godeps</creator>",
            r'<key id="level" for="graph" attr\.name="level"',
            r'key: "godeps_id"|\Aversions \{\s*producer: 27\s*\}\s*\Z',
            # Empty, or cut short before anything was said.
            r"\A\s*+(?:<\?xml[^>]*+>\s*+)?(?:<[^>]*+|\{)?\s*+\Z",
        ]
    )
)


def is_own_output(content: bytes) -> bool:
    is_utf16 = content.startswith((b"\xff\xfe", b"\xfe\xff"))
    text = content.decode("utf-16" if is_utf16 else "utf-8-sig", "replace")
    # A person's page may well have a picture from godeps pasted into it.
    if re.search(r"<html\b", text[:2000], re.IGNORECASE):
        return '<meta name="generator" content="godeps">' in text
    return bool(_SIGNS.search(text))

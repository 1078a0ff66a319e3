"""Lay out Go tokens in ways that the compiler accepts and gofmt would never leave."""

END = "<end>"
"""A semicolon, or a line break that stands for one."""
OPTIONAL_END = "<optional end>"
OPTIONAL_COMMA = "<optional comma>"

INLINE_COMMENTS = ["/**/", "/* } */", '/* " */', "/* ` // */", "/*/ type A B; */", "/* ' { **/"]
LINE_BREAKS = [
    "\n\n",
    "\n\t",
    "// }\n",
    "// it's /* `\n",
    "/*\n*/",
    "/* {\ntype Ghost struct{ A }\n*/",
    "\n//line other.y:900\n",
]
KEYWORDS = {"case", "chan", "const", "for", "func", "import", "interface", "map", "package"}
KEYWORDS |= {"struct", "switch", "type", "var"}
PUNCTUATION = set("()[]{},;.*~|=")


def scramble(rng, header, tokens):
    """Return a file's bytes. Some files stay tidy, so that fast paths are compared too."""
    wildness = rng.choice([0, 0.03, 0.3])
    text, previous = [header], ";"
    for token in tokens:
        wild = rng.random() < wildness
        if token == OPTIONAL_COMMA:
            token = "," if wild else None
        elif token == OPTIONAL_END:
            token = None if wild else END
        if token is None:
            continue
        if token == END:
            text.append(rng.choice([";", ";", " ;\n", *LINE_BREAKS]) if wild else "\n")
            previous = ";"
        else:
            text += [_gap(rng, previous, token, rng.random() < wildness), token]
            previous = token
    source = "".join(text)
    if rng.random() < 0.15:
        source = source.replace("\n", "\r\n")
    return ("\ufeff" + source if rng.random() < 0.1 else source).encode()


def _gap(rng, left, right, wild):
    may_touch = left in PUNCTUATION or right in PUNCTUATION
    if not wild:
        tight = left in "([;.*~" or right in ")],."
        return "" if may_touch and tight else " "
    gaps = ["\t", "  ", *INLINE_COMMENTS, *([""] * 6 if may_touch else [])]
    return rng.choice(gaps if _ends_statement(left) else [*gaps, *LINE_BREAKS])


def _ends_statement(token):
    """Whether Go reads a line break after it as a semicolon."""
    return token not in KEYWORDS and (token[-1].isalnum() or token[-1] in "_)]}'\"`")

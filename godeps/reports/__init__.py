"""The answers of `why`, `report` and `diff`, in words and as data."""

EXTENSIONS = {".txt": "text", ".md": "markdown", ".json": "json", ".svg": "svg"}


def extensions_for(*formats: str) -> dict[str, str]:
    return {extension: format for extension, format in EXTENSIONS.items() if format in formats}

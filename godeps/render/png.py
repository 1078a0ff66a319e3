"""Turn an SVG from godeps into a PNG, with resvg."""

import re
import struct
import zlib
from functools import cache
from math import floor, sqrt
from typing import Any

from godeps.errors import GodepsError

MAX_PIXELS = 40_000_000
MAX_SIDE = 16_000

# Twice the size keeps small labels sharp on a dense screen.
_SCALE = 2.0
# resvg needs to be told what the generic families stand for, and draws no text if it has no font.
_FONTS = {
    "monospace": ("DejaVu Sans Mono", "Menlo", "Consolas", "Liberation Mono", "Noto Sans Mono"),
    "sans_serif": ("DejaVu Sans", "Helvetica", "Arial", "Liberation Sans", "Noto Sans"),
    "serif": ("DejaVu Serif", "Times New Roman", "Liberation Serif", "Noto Serif"),
}
_HEAD_BYTES = 33
_SIZE = re.compile(r'(viewBox="\S+ \S+ (\S+) (\S+)") width="[^"]*" height="[^"]*"')


def render_png(svg: str) -> bytes:
    """Return the PNG, or raise GodepsError if the `png` extra or a font is missing."""
    png = _rasterise(_SIZE.sub(_size_in_pixels, svg, count=1), **_generic_families())
    return with_text(png, "Software", "godeps")


def with_text(png: bytes, key: str, value: str) -> bytes:
    """Add a text chunk, which holds metadata, right after the header of a PNG."""
    body = f"tEXt{key}\0{value}".encode()
    chunk = struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))
    return png[:_HEAD_BYTES] + chunk + png[_HEAD_BYTES:]


def _size_in_pixels(root: re.Match[str]) -> str:
    width, height = float(root[2]), float(root[3])
    scale = min(_SCALE, sqrt(MAX_PIXELS / (width * height)), MAX_SIDE / max(width, height))
    across, down = (max(1, floor(side * scale)) for side in (width, height))
    # Rounding changes the proportions a little, which would leave a transparent rim.
    return f'{root[1]} width="{across}" height="{down}" preserveAspectRatio="none"'


@cache
def _generic_families() -> dict[str, str]:
    found = {generic: next(filter(_has_font, fonts), None) for generic, fonts in _FONTS.items()}
    fallback = next(filter(None, found.values()), None)
    if not fallback:
        raise GodepsError(
            "a PNG needs a font for its labels, and none of DejaVu, Liberation and Noto is"
            " installed; add fonts-dejavu-core (apt) or font-dejavu (apk), or write an SVG"
        )
    return {f"{generic}_family": font or fallback for generic, font in found.items()}


def _has_font(family: str) -> bool:
    def sample(text: str) -> bytes:
        return _rasterise(
            '<svg xmlns="http://www.w3.org/2000/svg" width="16" height="16">'
            f'<text y="14" font-size="16" font-family="{family}">{text}</text></svg>',
            serif_family=family,  # resvg falls back to this family when one is missing.
        )

    return sample("M") != sample("")


def _rasterise(svg: str, **options: Any) -> bytes:
    try:
        import resvg_py
    except ImportError:
        raise GodepsError(
            "PNG needs the png extra: in a clone of godeps, run `pipx install --force '.[png]'` or "
            "`pip install '.[png]'`; or write an SVG"
        ) from None
    return bytes(resvg_py.svg_to_bytes(svg_string=svg, **options))

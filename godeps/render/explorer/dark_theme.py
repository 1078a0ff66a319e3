"""Write the CSS that recolours the light picture for the dark theme."""

import colorsys
import re

from godeps.render.themes import DARK, LIGHT, Theme

_PAINT = re.compile(r' (fill|stroke)="(#[0-9a-fA-F]{6})"')


def dark_theme_rules(svg: str) -> str:
    """Return one rule for each fill and stroke colour that the SVG uses."""
    dark = dict(zip(_colours(LIGHT), _colours(DARK), strict=True))
    return "".join(
        f'[data-theme="dark"] [{paint}="{colour}"] '
        f"{{ {paint}: {dark.get(colour) or _for_dark_background(colour)}; }}\n"
        for paint, colour in sorted(set(_PAINT.findall(svg)))
    )


def _colours(theme: Theme) -> list[str]:
    """List a theme's colours in an order that is the same for every theme."""
    colours: list[str] = []
    for slot in (None, *range(len(theme.palette))):
        colours += theme.shades(slot)
        colours += [theme.interface_fill(theme.solid(slot)), theme.outside_fill(theme.solid(slot))]
    return colours + [value for value in theme if isinstance(value, str)]


def _for_dark_background(colour: str) -> str:
    """Adapt a colour that the light theme lacks, by inverting it if it is very light or dark."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*(c / 255 for c in bytes.fromhex(colour[1:])))
    if 0.33 < lightness < 0.82:
        return colour
    channels = colorsys.hls_to_rgb(hue, 0.92 - 0.85 * lightness, saturation / 2)
    return "#" + bytes(round(255 * channel) for channel in channels).hex()

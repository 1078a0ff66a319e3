"""Style rules that turn the light picture into the dark one."""

import colorsys
import re
from dataclasses import astuple

from godeps.render.themes import DARK, LIGHT, Theme, blend

_PAINT = re.compile(r' (fill|stroke)="(#[0-9a-fA-F]{6})"')


def colour_rules(svg: str) -> str:
    dark = dict(zip(_colours(LIGHT), _colours(DARK), strict=True))
    return "".join(
        f'[data-theme="dark"] [{paint}="{colour}"] '
        f"{{ {paint}: {dark.get(colour) or _for_dark_ground(colour)}; }}\n"
        for paint, colour in sorted(set(_PAINT.findall(svg)))
    )


def _colours(theme: Theme) -> list[str]:
    """A theme's colours, in an order that pairs them with another's."""
    colours: list[str] = []
    for slot in (None, *range(len(theme.palette))):
        colours += astuple(theme.shades(slot))
        # The insides of interfaces and of outside types.
        colours += [blend(theme.background, theme.solid(slot), share) for share in (0.04, 0.3)]
    return colours + [value for value in astuple(theme) if isinstance(value, str)]


def _for_dark_ground(colour: str) -> str:
    """For a colour of no theme: pale and deep ones change places, and the rest suit both."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*(c / 255 for c in bytes.fromhex(colour[1:])))
    if 0.33 < lightness < 0.82:
        return colour
    channels = colorsys.hls_to_rgb(hue, 0.92 - 0.85 * lightness, saturation / 2)
    return "#" + bytes(round(255 * channel) for channel in channels).hex()

import itertools
import math

import pytest

from godeps.layout.scene import COLOUR_SLOTS
from godeps.render.themes import DARK, LIGHT

# Linear RGB as seen without one kind of cone, in the model of Machado, Oliveira and Fernandes.
VISION = {
    "full": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protanopia": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deuteranopia": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "tritanopia": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
}
TO_RELATIVE_XYZ = ((0.4339, 0.3762, 0.1899), (0.2126, 0.7152, 0.0722), (0.0177, 0.1095, 0.8728))

both_themes = pytest.mark.parametrize("theme", [LIGHT, DARK], ids=["light", "dark"])


def transformed(matrix, vector):
    return [min(1, max(0, sum(a * b for a, b in zip(row, vector, strict=True)))) for row in matrix]


def xyz(colour, vision="full"):
    channels = [byte / 255 for byte in bytes.fromhex(colour[1:])]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    return transformed(TO_RELATIVE_XYZ, transformed(VISION[vision], linear))


def lab(colour, vision):
    x, y, z = (v ** (1 / 3) if v > 0.008856 else 7.787 * v + 16 / 116 for v in xyz(colour, vision))
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def contrast(a, b):
    darker, lighter = sorted(xyz(colour)[1] + 0.05 for colour in (a, b))
    return lighter / darker


@both_themes
@pytest.mark.parametrize("vision", VISION)
def test_colour_blind_readers_can_tell_the_colours_apart(theme, vision):
    assert len(theme.palette) == COLOUR_SLOTS
    for a, b in itertools.combinations((*theme.palette, theme.cycle), 2):
        assert math.dist(lab(a, vision), lab(b, vision)) > 15, (a, b)


@both_themes
@pytest.mark.parametrize("slot", [None, *range(COLOUR_SLOTS)])
def test_text_stands_out_from_every_region(theme, slot):
    shades = theme.shades(slot)
    for ink in (theme.foreground, theme.muted, shades.title):
        assert contrast(ink, shades.tint) >= 4.5

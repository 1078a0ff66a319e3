"""The colours of the pictures."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class Shades:
    """What one colour slot looks like in each of its uses."""

    solid: str
    tint: str
    border: str
    title: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Theme:
    background: str
    ink: str
    muted: str
    cycle: str
    neutral: str
    palette: tuple[str, ...]
    tint_strength: float

    def shades(self, slot: int | None) -> Shades:
        solid = self.neutral if slot is None else self.palette[slot]
        return Shades(
            solid=solid,
            tint=blend(self.background, solid, self.tint_strength * (0.6 if slot is None else 1)),
            border=blend(self.background, solid, 0.32),
            title=blend(solid, self.ink, 0.4),
        )


LIGHT = Theme(
    background="#ffffff",
    ink="#1f2328",
    muted="#59636e",
    cycle="#c4162a",
    neutral="#7d8792",
    palette=("#2a6fdb", "#e08a00", "#0b9a7c", "#6a3d9a", "#3bb0e0", "#d9669f", "#6b6b14"),
    tint_strength=0.09,
)
DARK = Theme(
    background="#0d1117",
    ink="#e6edf3",
    muted="#9aa4af",
    cycle="#ff6b6b",
    neutral="#8b949e",
    palette=("#4f8ff7", "#f0a030", "#2fbf9b", "#9d6bd6", "#8fdcff", "#f08cbd", "#e3e37a"),
    tint_strength=0.11,
)

GEPHI_PALETTE = (
    "#df89ff", "#73c000", "#00c4ff", "#4c463e", "#ff8805", "#ff5584", "#00bd94", "#d3b3b0",
)  # fmt: skip
GEPHI_NEUTRAL = "#c0c0c0"


def blend(base: str, other: str, share: float) -> str:
    """Mix `share` of `other` into `base`, rounding each channel down."""
    pairs = zip(bytes.fromhex(base[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(int(a + (b - a) * share) for a, b in pairs).hex()

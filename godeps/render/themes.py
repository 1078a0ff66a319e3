"""The colours of the pictures."""

from typing import NamedTuple


class Shades(NamedTuple):
    """The shades of one colour: for a node, and for a region's fill, border and title."""

    solid: str
    tint: str
    border: str
    title: str


class Theme(NamedTuple):
    """The colours of one `--theme`, each as `#rrggbb`."""

    background: str
    foreground: str
    muted: str
    cycle: str
    neutral: str
    palette: tuple[str, ...]
    """There is one colour for each colour slot of a scene."""
    tint_strength: float
    """A region's fill mixes this share of its colour into the background."""
    added: str
    removed: str
    renamed: str

    def change(self, change: str) -> str:
        return {"added": self.added, "removed": self.removed, "renamed": self.renamed}[change]

    def solid(self, slot: int | None) -> str:
        """Return the colour of a scene's colour slot. None stands for the neutral grey."""
        return self.neutral if slot is None else self.palette[slot]

    def interface_fill(self, colour: str) -> str:
        return blend(self.background, colour, 0.04)

    def outside_fill(self, colour: str) -> str:
        return blend(self.background, colour, 0.3)

    def shades(self, slot: int | None) -> Shades:
        solid = self.solid(slot)
        return Shades(
            solid=solid,
            tint=blend(self.background, solid, self.tint_strength * (0.6 if slot is None else 1)),
            border=blend(self.background, solid, 0.32),
            title=blend(solid, self.foreground, 0.4),
        )


LIGHT = Theme(
    background="#ffffff",
    foreground="#1f2328",
    muted="#59636e",
    cycle="#ca1118",
    neutral="#7d8792",
    palette=("#2a6fdb", "#db9200", "#09976f", "#6a3d9a", "#3ab0eb", "#d861a3", "#5f782d"),
    tint_strength=0.09,
    added="#15803d",
    removed="#b45309",
    renamed="#1d63d1",
)
DARK = Theme(
    background="#0d1117",
    foreground="#e6edf3",
    muted="#9aa4af",
    cycle="#ff6a64",
    neutral="#8b949e",
    palette=("#4e89fb", "#ee9c2f", "#2fc29f", "#9d6cc5", "#9de8ff", "#d984c4", "#e2e279"),
    tint_strength=0.11,
    added="#3fd068",
    removed="#f0a03c",
    renamed="#6cb0ff",
)
_GEPHI_PALETTE = "#df89ff #73c000 #00c4ff #4c463e #ff8805 #ff5584 #00bd94 #d3b3b0"
GEPHI = LIGHT._replace(neutral="#c0c0c0", palette=tuple(_GEPHI_PALETTE.split()))


def light_or_dark(theme: str) -> Theme:
    """Return the colours for a value of `--theme`, where the gephi theme has no look of its own."""
    return DARK if theme == "dark" else LIGHT


def blend(base: str, other: str, share: float) -> str:
    """Mix `share` of `other` into `base`, rounding each channel down."""
    pairs = zip(bytes.fromhex(base[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(int(a + (b - a) * share) for a, b in pairs).hex()

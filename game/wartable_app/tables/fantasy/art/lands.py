"""The colours of each kind of ground. It stays dark, so that the models are the brightest thing."""

from typing import NamedTuple

from wartable_app.art.palette import Colour


class Land(NamedTuple):
    turf: Colour
    tussock: Colour
    """A second colour of turf, in drifts."""
    earth: Colour
    """Bare patches and tracks."""
    leaf: Colour
    stone: Colour
    sun: Colour
    speck: Colour
    """Flowers, pebbles or embers."""
    growth: float = 1
    """How far blades of grass roughen it."""
    cracks: float = 0
    puddles: float = 0
    frost: float = 0
    """How much snow lies on what stands there."""


_GRASS = Land("#3E4A37", "#4D513A", "#54483A", "#41663A", "#85888A", "#FFD9A0", "#B9B48A")
_HEATH = Land("#434632", "#483D46", "#4A4036", "#4F6238", "#82838C", "#FFC9A8", "#A584B0")
_WASTE = Land("#524A40", "#47453A", "#5E5245", "#66662F", "#93806C", "#FFC488", "#968872", 0.3, 1)
_SNOW = Land(
    "#545B64", "#495059", "#3A3E44", "#2F5048", "#727B88", "#FFE6D0", "#9FB0C4", 0.12, frost=1
)
_MARSH = Land(
    "#34443A", "#454A33", "#3E3A30", "#3A5C44", "#82827E", "#F0E6C4", "#93A884", puddles=1
)
_ASH = Land("#3D3B3F", "#47403E", "#302D30", "#5E4A36", "#74707A", "#FFB48C", "#C8683A", 0.2, 0.8)
LANDS = {
    "grass": _GRASS,
    "heath": _HEATH,
    "waste": _WASTE,
    "snow": _SNOW,
    "marsh": _MARSH,
    "ash": _ASH,
}


def land_of(ground: str) -> Land:
    return LANDS.get(ground, _GRASS)

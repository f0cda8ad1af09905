"""How both sides play in a playout: what each thing is worth to them, in glory."""

from typing import NamedTuple


class Habits(NamedTuple):
    ease: float = 0.68
    """The chance of a step towards an objective that one action is sure to make."""
    strain: float = 0.36
    """And of any other."""
    secure: float = 0.84
    """The chance that a condition which is only just met lasts to the end phase."""
    fresh: float = 0.7
    """An objective from the deck."""
    keep: float = 0.85
    """An objective that promises less for the next round is discarded."""
    swap: float = 0.2
    """A swap, for each activation left, before what the old card promised."""
    body: float = 1.9
    """A kill at the start of the game, besides its glory."""
    harm: float = 1.0
    """The share of a kill's worth that goes wound by wound."""
    hold: float = 0.3
    deny: float = 0.9
    """Driving an enemy off an objective."""
    dig_in: float = 0.05
    """Going on Guard on an objective."""
    charge: float = 0.45
    move: float = 0.24
    """Against each, for every activation that the side has left after it."""
    danger: float = 0.5
    """Against a hex, for each enemy that could attack it."""
    brink: float = 0.12
    stray: float = 0.15
    """Against each hex from the nearest objective."""
    support: float = 0.3
    whim: float = 0.2
    """The most by which an option is misjudged."""
    fickle: float = 0
    """From game to game, its reluctance to move and charge varies by up to this share."""


PATIENT = Habits()
"""The deciding seat's, tuned by playing them against each other."""
EAGER = PATIENT._replace(
    whim=0.5,
    fickle=1,
    swap=0.12,
    body=1.6,
    harm=0.75,
    deny=0.55,
    charge=0.22,
    move=0.12,
    danger=0.28,
    stray=0.07,
)
"""The enemy's. Most players charge sooner than is best."""

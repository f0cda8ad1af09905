"""The named colours. Gold means "act here" or "worth glory"; shape backs every colour."""

from functools import lru_cache

import pygame

Colour = str
"""`#RRGGBB` or `#RRGGBBAA`: pygame and SVG both read it, and it can key a cache."""

# Surfaces
INK = "#0B0C10"
PANEL = "#15171D"
RAISED = "#22252E"
LINE = "#363A46"
EDGE = "#454A58"
SELECTED = "#15283A"
SELECTED_EDGE = "#3B74A0"
TOP_BAR = "#121318"
GOLD_PANEL = "#221D16"
GOLD_EDGE = "#8A7038"

# Text
TEXT = "#F1EBDD"
MUTED = "#B0AEA8"
FAINT = "#8C8D93"
LINK = "#C9B283"
WHITE = "#FFFFFF"
BLACK = "#000000"

# Sides, by seat. Any two stay apart for people who lack any one kind of cone.
BLUE = "#5DBBFF"
ORANGE = "#FF8240"
SIDES = (BLUE, ORANGE, "#3DF29A", "#9273FF", "#F08FBE", "#FFF7EC")
REACH_FILL = "#3E9FF0"
REACH_OUTLINE = "#8FD2FF"

# Signals
GOLD = "#F2C261"
BUTTON = "#E9B650"
BUTTON_EDGE = "#FFE3A3"
BUTTON_TEXT = "#1E1403"
DANGER = "#F0445C"
TOXIC = "#A9DC3C"
DANGER_TEXT = "#FF7C88"
FOCUS = "#FFF6DF"
GREEN = "#5FD6A0"
VIOLET = "#BC9BFF"
SILVER = "#D9DEE6"

# Cavern
STONE_COOL = "#4C535C"
STONE_WARM = "#57534E"
MIDDLE_ROW = "#33343A"
AMBIENT_LIGHT = "#8497BD"
AMBER_LIGHT = "#FF9A2E"


def side(seat: int) -> Colour:
    """The colour of a seat."""
    return SIDES[seat % len(SIDES)]


def livery(team: int, member: int) -> int:
    """What stands for a seat where sides are teams: the team's colour, with a shape of its own."""
    return team + member * len(SIDES)


@lru_cache(maxsize=1024)
def mix(start: Colour, end: Colour, share: float) -> Colour:
    """The colour that lies `share` of the way from `start` to `end`."""
    mixed = pygame.Color(start).lerp(end, share)
    return f"#{mixed.r:02X}{mixed.g:02X}{mixed.b:02X}"


def faded(colour: Colour, opacity: float) -> Colour:
    """`colour` with an opacity from 0 to 1."""
    return f"{colour[:7]}{round(opacity * 255):02X}"

"""Fighters as they stand on the board: the token, and all that it carries."""

from collections import Counter
from typing import NamedTuple

from pygame import SRCALPHA, Surface

from wartable.engine.words import capitalised, counted, listed
from wartable.underworlds.sheets import FighterSheet
from wartable.underworlds.state import CHARGE, GUARD, MOVE, UNNUMBERED
from wartable_app.art import glyphs, marks, palette, tokens
from wartable_app.art.cache import picture_cache
from wartable_app.art.illustration import HUES
from wartable_app.art.paint import stamp
from wartable_app.art.palette import Colour
from wartable_app.tables.underworlds.art import features, tallies
from wartable_app.tables.underworlds.art.territories import stud

COUNTER_COLOUR = "#9FE8E0"
UPGRADE_COLOUR = palette.mix(HUES["violet"], palette.WHITE, 0.45)
TOKEN_SHARE = 28 / 43
"""A token's radius, as a share of a hex's."""

LABELS = {"hunter": "bow-arrow", "quarry": "rabbit"}
"""The keywords that a token shows, and their glyphs."""
_LABEL_COLOUR = "#E3C9A0"
_COUNTERS = {
    "hunger": ("food-drumstick", "#FF9F92"),
    "raise": ("grave-stone", "#C9EE8F"),
    "muster": ("bugle", COUNTER_COLOUR),
    "summoning": ("pentagram", COUNTER_COLOUR),
}
_FOR_CARDS = "only cards make anything of it"
_MEANINGS = {
    CHARGE: "it can’t be activated again this round",
    MOVE: "it can’t move or charge again this round",
    GUARD: "it defends on both Block and Dodge, and isn’t driven back",
    "inspired": "it uses the other side of its card",
    "aetherquartz": "spent on a re-roll, or by a card",
    "raise": "it has come back from being out of action",
    "muster": "a friend has been raised once",
    "summoning": "one for each summoning",
}
_ROOMY_BADGE = 19
_LABELLED_FROM = 17
"""A token of a smaller radius would be hidden under its labels."""

_BADGE_PLACES = ((18, -24), (29, -5), (25, 13), (8, -30))
"""Down one side of a token whose radius is 28, and within its hex."""
_TOKEN_WORDS = {CHARGE: "charged", MOVE: "moved", GUARD: "on Guard"}


class Piece(NamedTuple):
    glyph: str
    seat: int
    left: int
    wounds: int
    inspired: bool
    tokens: tuple[str, ...]
    counters: tuple[str, ...]
    upgrades: int
    objective: int | None
    labels: tuple[str, ...]
    marked: bool = False
    """Whether its side's mark lies beside its wounds even if it is not Inspired."""


def piece_of(sheet: FighterSheet) -> Piece:
    fighter = sheet.fighter
    held = {*fighter.tokens, *([GUARD] if sheet.on_guard else [])}
    return Piece(
        glyph_of(sheet),
        fighter.seat,
        0 if fighter.out else max(0, sheet.wounds - fighter.wounds),
        sheet.wounds,
        fighter.inspired,
        tuple(token for token in _TOKEN_WORDS if token in held),
        fighter.counters,
        len(sheet.upgrades),
        sheet.objective,
        tuple(each for each in LABELS if each in sheet.keywords),
    )


def glyph_of(sheet: FighterSheet) -> str:
    return sheet.profile.glyph or "sword-cross"


def counter_look(counter: str) -> tuple[str, Colour]:
    """Its glyph and colour."""
    usual = counter if glyphs.exists(counter) else "circle-multiple", COUNTER_COLOUR
    return _COUNTERS.get(counter, usual)


def counter_words(counter: str, number: int) -> str:
    return explained(counter, counted(number, f"{counter.title()} counter"))


def explained(badge: str, name: str) -> str:
    """A token, counter or label, with what it means."""
    return f"{name}: {_MEANINGS.get(badge, _FOR_CARDS)}."


def status(sheet: FighterSheet, brief: bool = False) -> str:
    """Such as "Inspired, moved, holds 3". If `brief`, the halo is left to say Inspired."""
    fighter = sheet.fighter
    if fighter.at is None:
        waiting = "In reserve" if sheet.profile.reserve else "To place"
        return "Out of action" if fighter.out else waiting
    words = ["Inspired"] if fighter.inspired and not brief else []
    words += [_TOKEN_WORDS[token] for token in piece_of(sheet).tokens]
    if sheet.objective:
        words.append(
            "holds " + ("the Lens" if sheet.objective == UNNUMBERED else str(sheet.objective))
        )
    return capitalised(", ".join(words) or "ready")


def summary(sheet: FighterSheet) -> str:
    """All that its badges stand for."""
    piece = piece_of(sheet)
    lines = [f"{sheet.fighter.name}: {piece.left} of {piece.wounds} wounds left"]
    lines += [explained("inspired", "Inspired")] if piece.inspired else []
    lines += [explained(each, capitalised(_TOKEN_WORDS[each])) for each in piece.tokens]
    lines += [explained(each, each.title()) for each in piece.labels]
    lines += [counter_words(*each) for each in Counter(piece.counters).items()]
    for caption, cards in (("Upgrades", sheet.upgrades), ("In play on it", sheet.gambits)):
        lines += [f"{caption}: {listed(card.name for card in cards)}."] if cards else []
    return "\n".join(lines)


def token(piece: Piece, radius: int) -> Surface:
    return tokens.token(piece.glyph, piece.seat, radius, CHARGE in piece.tokens, piece.inspired)


@picture_cache(megabytes=1)
def counter_badge(counter: str, number: int, size: int) -> Surface:
    """Several of a kind have their number at its corner."""
    glyph, colour = counter_look(counter)
    picture = Surface((2 * size, 2 * size), SRCALPHA)
    stamp(picture, marks.badge(glyph, size, colour), (size, size))
    if number > 1:
        disc = tallies.disc(str(number), round(size * 0.8), colour)
        stamp(picture, disc, (size * 0.5, size * 1.25))
    return picture


def label_badge(label: str, size: int) -> Surface:
    return marks.badge(LABELS[label], size, _LABEL_COLOUR)


@picture_cache(megabytes=8)
def badges(piece: Piece, radius: int) -> Surface:
    """All that lies on a token, wound pips included. Centred on the token."""
    unit = radius / 28
    side = 2 * max(round(58 * unit), radius + 16)
    surface = Surface((side, side), SRCALPHA)

    def put(sprite: Surface, x: float, y: float) -> None:
        stamp(surface, sprite, (side / 2 + x * unit, side / 2 + y * unit))

    size = max(12, round(19 * unit))
    right = [marks.badge(token, size) for token in piece.tokens]
    left = [marks.badge("star", size, palette.GOLD)] if piece.inspired else []
    if piece.objective:
        left.insert(0, features.objective_badge(piece.objective, round(size * 0.66)))
    left += [counter_badge(*each, size) for each in Counter(piece.counters).items()]
    if piece.upgrades:
        sign = "+" if size >= _ROOMY_BADGE else ""
        right.append(tallies.disc(f"{sign}{piece.upgrades}", size + 2, UPGRADE_COLOUR))
    for label in piece.labels if radius >= _LABELLED_FROM else ():
        min(left, right, key=len).append(label_badge(label, size))
    spread = max(1, size / (19 * unit)) ** 0.5
    for way, column in ((-1, left), (1, right)):
        for badge, (x, y) in reversed([*zip(column, _BADGE_PLACES, strict=False)]):
            put(badge, way * x * spread, y * spread)
    height = max(10, round(16 * unit * min(1, 7 / piece.wounds + 0.05)))
    pips = marks.wound_pips(piece.left, piece.wounds, height)
    # The halo blurs the rim's shape, and badges hide its corners, so the side's mark is repeated.
    mark = Surface((0, 0))
    if piece.inspired or piece.marked:
        mark = stud(piece.seat, max(5, round(height * 0.42)))
    put(mark, -pips.width / 2 / unit, 28)
    put(pips, mark.width / 2 / unit, 28)
    return surface

"""Where feature and lethal hex tokens may go."""

from collections.abc import Sequence
from functools import cache

from wartable.engine.options import Option
from wartable.engine.requests import Ask
from wartable.errors import IllegalChoice
from wartable.geometry.grid import HexSet
from wartable.geometry.hexes import Hex
from wartable.underworlds.battle import Battle
from wartable.underworlds.faults import Fault
from wartable.underworlds.options import PickHex

FEATURES = 5
"""With two players."""
SPACING = 2
"""A feature token may not be placed within this many hexes of another."""

PLACING_RULE = "underworlds.setup.feature-hexes"
LETHAL_RULE = "underworlds.setup.lethal-token"
MOVING_RULE = "underworlds.feature.move"

Bans = Sequence[tuple[HexSet, Fault]]

_STARTING = Fault(PLACING_RULE, "Not on a starting hex.")
_BLOCKED = Fault(PLACING_RULE, "Not on a blocked hex.")
_LETHAL = Fault(PLACING_RULE, "Not on a lethal hex.")
_TOO_NEAR = Fault(PLACING_RULE, "Too near another token.")
_EDGE = Fault("underworlds.setup.feature-edge", "Only the last may go on an edge.")


def feature_count(seats: int) -> int:
    return FEATURES + 2 * max(0, seats - 2)


def feature_bans(battle: Battle) -> Bans:
    field, placed = battle.field, [feature.at for feature in battle.state.features]
    printed = [(field.starting, _STARTING), (field.blocked, _BLOCKED), (field.lethal, _LETHAL)]
    edge = field.edge, _EDGE
    last = len(placed) >= feature_count(len(battle.players)) - 1
    for spacing in range(SPACING, -1, -1):
        near = 0
        for hex_ in placed:
            near |= field.within(hex_, spacing)
        bans = [*printed, (near, _TOO_NEAR)]
        if not last and allowed(battle, [*bans, edge]):
            return [*bans, edge]
        if allowed(battle, bans):
            break
    return bans


def lethal_token_bans(battle: Battle) -> Bans:
    field, lethal = battle.field, battle.lethal_hexes()
    return [
        (field.starting, Fault(LETHAL_RULE, "Not on a starting hex.")),
        (field.blocked, Fault(LETHAL_RULE, "Not on a blocked hex.")),
        (_feature_hexes(battle), Fault(LETHAL_RULE, "Not on an objective.")),
        (lethal | field.beside(lethal), Fault(LETHAL_RULE, "Not on or next to a lethal hex.")),
    ]


def moving_bans(battle: Battle, start: Hex) -> Bans:
    """For moving the feature token in `start` by one hex."""
    field = battle.field
    tokens = _feature_hexes(battle) | field.set_of(battle.state.lethal_tokens)
    return [
        (~field.beside(field.bit[start]), Fault(MOVING_RULE, "That hex is not adjacent.")),
        (field.blocked, Fault(MOVING_RULE, "Not into a blocked hex.")),
        (tokens, Fault(MOVING_RULE, "Not onto another token.")),
    ]


def _feature_hexes(battle: Battle) -> HexSet:
    return battle.field.set_of([feature.at for feature in battle.state.features])


def allowed(battle: Battle, bans: Bans) -> HexSet:
    hexes = battle.field.all
    for banned, _ in bans:
        hexes &= ~banned
    return hexes


@cache
def hex_option(hex_: Hex) -> PickHex:
    return PickHex(hex_, label=f"Hex {hex_}")


def ask_hex(
    battle: Battle,
    seat: int,
    kind: str,
    prompt: str,
    rule: str,
    bans: Bans,
    decline: Option | None = None,
) -> Ask:
    field = battle.field

    def offer() -> list[Option]:
        options: list[Option] = list(map(hex_option, field.each(allowed(battle, bans))))
        return [*options, decline] if decline else options

    def refuse(answer: Option) -> None:
        if isinstance(answer, PickHex):
            if answer.at not in field.bit:
                raise IllegalChoice("underworlds.hex.incomplete", "That is not on the battlefield.")
            for banned, fault in bans:
                if field.bit[answer.at] & banned:
                    raise IllegalChoice(*fault)

    return Ask(seat, kind, prompt, rule, offer, refuse, decline=decline)

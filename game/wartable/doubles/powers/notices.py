"""What players are told about abilities: those that are not enforced, and those now in effect."""

from collections.abc import Iterable
from typing import NamedTuple

from wartable.doubles.battle import Battle
from wartable.doubles.combat.traits import KNOWN
from wartable.doubles.content import Catalogue
from wartable.doubles.forces import Army, Squad
from wartable.doubles.powers import by_hand, effects, hand_menu, library, rolls
from wartable.doubles.powers.boons import Stat
from wartable.doubles.powers.phrases import point
from wartable.doubles.state import Unit
from wartable.geometry.plane import Point

CORE_ABILITIES = frozenset(
    {"damaged", "deadly-demise", "deep-strike", "feel-no-pain", "fights-first", "firing-deck"}
    | {"hover", "infiltrators", "leader", "lone-operative", "scouts", "stealth", "support"}
)


class Unenforced(NamedTuple):
    name: str
    kind: str
    """An `Ability.kind`, or weapon or core."""
    of: str
    """The squad, the weapon or the army that has it."""
    id: str = ""
    text: str = ""


class InEffect(NamedTuple):
    title: str
    words: str
    until: str
    rule: str


def unenforced_in(content: Catalogue, army: Army) -> list[Unenforced]:
    """For the notice before a battle: the army's own rules, and then its squads'."""
    return _abilities(content, army.abilities, army.name) + _of_squads(content, army.squads)


def in_effect(battle: Battle, unit: Unit) -> list[InEffect]:
    """What has been put on it for a time."""
    found = []
    for boon in battle.state.boons:
        if boon.unit == unit.id and boon.changes:
            title, rule = effects.credit(battle, boon.source)
            named = boon.detail.replace("-", "").isalpha()
            title += f" ({hand_menu.titled(boon.detail)})" * named
            words = "; ".join(filter(None, map(hand_menu.described, boon.changes[:3])))
            until = hand_menu.DURATIONS[boon.until].replace(
                "the player who applied it", battle.players[boon.seat].name
            )
            found.append(InEffect(title, words, until, rule))
    return found


def tokens(battle: Battle) -> list[tuple[str, Unit, Point]]:
    """Those that abilities have put on the table: each one's name, its unit and its place."""
    return [
        (effects.credit(battle, each.source)[0], battle.unit[each.unit], at)
        for each in battle.state.boons
        if any(change.stat is Stat.BEACON for change in each.changes) and (at := point(each.detail))
    ]


def pain(battle: Battle, seat: int) -> int | None:
    """The tokens that a player can spend, or None for an army that has no use for them."""
    keeper = by_hand.pain_keeper(battle, seat)
    return None if keeper is None else battle.players[keeper].pain


def askable(battle: Battle, seat: int) -> dict[str, str]:
    """By id, the names of all that can open a "use" window for a player."""
    index = library.index(battle)
    found = [each for rows in index.usables.values() for each, _ in rows]
    rerolls = (rows for stat, rows in index.passives.items() if stat.startswith("reroll-"))
    found += [e for rows in rerolls for e, _, change in rows if change.stat in rolls.OPTIONAL]
    found += index.sources.get(rolls.COMMAND_REROLL, []) + index.sources.get(
        rolls.INSANE_BRAVERY, []
    )
    own = [e for e in found if seat in e.seats and (e.squad < 0 or e.seat == seat)]
    names = {each.ability: battle.content.abilities[each.ability].name for each in own}
    others = {rolls.FISHING: "Re-rolling successes", by_hand.ID: "Rules applied by hand"}
    return dict(sorted(names.items(), key=lambda each: each[1])) | others


def _of_squads(content: Catalogue, squads: Iterable[Squad]) -> list[Unenforced]:
    found = []
    for squad in squads:
        found += _abilities(content, squad.abilities, squad.name)
        core = [each.name for each in squad.traits if each.name not in CORE_ABILITIES]
        found += [Unenforced(hand_menu.titled(each), "core", squad.name) for each in core]
        for weapon in (content.weapons[id_] for each in squad.models for id_ in each.weapons):
            names = [e.name for one in weapon.profiles for e in one.traits if e.name not in KNOWN]
            found += [Unenforced(hand_menu.titled(each), "weapon", weapon.name) for each in names]
    return list(dict.fromkeys(found))


def _abilities(content: Catalogue, ids: Iterable[str], of: str) -> list[Unenforced]:
    left = [content.abilities[each] for each in ids if not effects.enforced(each)]
    return [Unenforced(each.name, each.kind, of, each.id, each.text) for each in left]

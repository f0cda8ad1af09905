"""Armies made of whichever units a position has, with no limit on points or copies."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TypeAlias

from wartable.doubles import mustering
from wartable.doubles.battle import Battle
from wartable.doubles.content import Catalogue
from wartable.doubles.forces import Army, Squad
from wartable.doubles.layouts import Layout
from wartable.doubles.lists import outfits
from wartable.doubles.lists.rosters import MOST_MODELS, Mustered, Roster, muster
from wartable.doubles.lists.sheets import Codex, Datasheet
from wartable.doubles.soundness import check_army
from wartable.doubles.state import SEATS, Model, State, Unit
from wartable.engine.faults import require, require_within
from wartable.engine.words import listed
from wartable.storage.doubles import kdc
from wartable.storage.entries import as_id
from wartable.storage.position_words import by_id_or_name

Troop: TypeAlias = tuple[Squad, ...]
"""A unit's squads: the bodyguard, then those attached to it."""

_LIMIT = 1000


def codex_of(army: Army) -> Codex:
    """Raises ValueError."""
    return kdc.codex(_faction_id(army.faction))


def _faction_id(word: str) -> str:
    factions = kdc.factions()
    found = by_id_or_name(word, factions, "faction")
    return next(id_ for id_, each in factions.items() if each is found)


def datasheet(codex: Codex, word: str) -> Datasheet:
    """An id spares converting all the others for their names. Raises ValueError."""
    if as_id(word) in codex.sheets:
        return codex.sheets[as_id(word)]
    found: Datasheet = by_id_or_name(word, codex.sheets, f"{codex.name} datasheet")
    return found


def leaders_for(codex: Codex, squad: Squad) -> list[Datasheet]:
    words = {squad.sheet, *squad.keywords}
    return [e for e in codex.sheets.values() if words & {*e.bodyguards} and not e.unplayable]


def troops_of(army: Army) -> dict[int, Troop]:
    """By the bodyguard's place in the list."""
    squads = army.squads
    return {
        index: (squad, *(each for each in squads if each.joins == index))
        for index, squad in enumerate(squads)
        if squad.joins is None
    }


def troop_of(battle: Battle, unit: Unit) -> Troop:
    return tuple(battle.army(unit.seat).squads[each] for each in unit.squads)


def name_of(troop: Troop) -> str:
    first, *rest = (each.name for each in troop)
    return f"{first} with {listed(rest)}" if rest else first


def size_of(squad: Squad) -> int:
    return sum(each.count for each in squad.models)


def alike(one: Troop, other: Troop) -> bool:
    """Whatever their places and prices in a list."""
    first, second = (
        [replace(each, points=0, joins=None, warlord="") for each in troop]
        for troop in (one, other)
    )
    return first == second


def recruited(id_: str, seat: int, name: str, troop: Troop) -> Unit:
    """At full strength. Its squads count from 0 until `Barracks.enlisted` gives them places."""
    cards = [
        (number, kind)
        for number, squad in enumerate(troop)
        for kind, model in enumerate(squad.models)
        for _ in range(model.count)
    ]
    models = tuple(Model(number, *card) for number, card in enumerate(cards))
    return Unit(id_, seat, name, tuple(range(len(troop))), models, len(models))


class Barracks:
    """Makes units from datasheets, and keeps the weapons and abilities that they need."""

    def __init__(self, *catalogues: Catalogue) -> None:
        """Where they differ, the last counts."""
        self._deck = catalogues[-1].deck
        self.weapons = {k: each for known in catalogues for k, each in known.weapons.items()}
        self.abilities = {k: each for known in catalogues for k, each in known.abilities.items()}

    def bare_army(self, faction: str) -> Army:
        """With its army rules, and no detachment or units. Raises ValueError."""
        codex = kdc.codex(_faction_id(faction))
        army = self._kept(muster(codex, Roster(codex.name, codex.id, _LIMIT), codex.id))
        first = next(iter(codex.sheets.values()), None)
        return replace(
            army, faction_keywords=tuple(sorted(first.faction_keywords if first else ()))
        )

    def squad(self, army: Army, word: str, size: int | None = None) -> Squad:
        """With its standard wargear. Raises ValueError."""
        codex = codex_of(army)
        sheet = datasheet(codex, word)
        require(not sheet.unplayable, f"{sheet.name} cannot be played. {sheet.unplayable}")
        require_within("size", size, 1, MOST_MODELS)
        known = codex.detachments
        chosen = tuple(as_id(each) for each in army.detachments if as_id(each) in known)
        roster = Roster(army.name, codex.id, _LIMIT, chosen, (outfits.standard(sheet, size),))
        return self._kept(muster(codex, roster, army.id)).squads[0]

    def troop(self, army: Army, word: str, size: int | None, leaders: Iterable[str]) -> Troop:
        return self.squad(army, word, size), *(self.squad(army, each) for each in leaders)

    def enlisted(
        self, state: State, armies: Sequence[Army], troops: dict[str, Troop], layout: Layout
    ) -> Battle:
        """Gives each player an army of just its units, and renumbers them. Raises ValueError."""
        squads: list[list[Squad]] = [[] for _ in SEATS]
        warlords = {each.warlord: each for each in state.teams}
        for team in state.teams:
            team.warlord = ""
        for unit in state.units:
            own, (guard, *leaders) = squads[unit.seat], troops[unit.id]
            places = {old: len(own) + number for number, old in enumerate(unit.squads)}
            own += [replace(guard, joins=None), *(replace(e, joins=len(own)) for e in leaders)]
            for old, new in places.items():
                if (led := warlords.get(f"{unit.seat}:{old}")) and not led.warlord:
                    led.warlord = f"{unit.seat}:{new}"
            unit.squads = tuple(places.values())
            unit.models, unit.fallen = (
                tuple([each._replace(squad=places[each.squad]) for each in models])
                for models in (unit.models, unit.fallen)
            )
        forces = [
            replace(army, id=f"side-{seat + 1}", squads=tuple(squads[seat]))
            for seat, army in enumerate(armies)
        ]
        whole = Catalogue(self.weapons, self.abilities, {}, {}, self._deck)
        for player, army in zip(state.players, forces, strict=True):
            check_army(army, whole)
            player.army = army.id
        state.layout = layout.id
        return Battle(state, mustering.narrowed(whole, forces, [layout]), [])

    def _kept(self, mustered: Mustered) -> Army:
        self.weapons = mustered.weapons | self.weapons
        self.abilities = mustered.abilities | self.abilities
        return mustered.army

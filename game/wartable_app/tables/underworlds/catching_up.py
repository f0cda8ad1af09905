"""Applies what an event reports to a copy of the state, so the table can show the steps between."""

from wartable.engine.events import Event
from wartable.geometry.hexes import Hex
from wartable.underworlds.battle import Battle
from wartable.underworlds.state import Feature, Fighter, InPlay, Lasts, without


def catch_up(battle: Battle, event: Event) -> bool:
    """Whether it changed anything."""
    fighter = battle.fighter.get(event.data.get("fighter") or "")
    changed = _fighter(battle, fighter, event) if fighter else _table(battle, event)
    if changed:
        battle.abilities_changed()
    return changed


def _changed(items: tuple[str, ...], item: str, change: int) -> tuple[str, ...]:
    return (*items, item) if change > 0 else without(items, item)


def _fighter(battle: Battle, fighter: Fighter, event: Event) -> bool:
    data = event.data
    match event.kind:
        case "move":
            fighter.at = Hex(*data["path"][-1])
        case "place":
            fighter.at = Hex(*data["at"])
        case "damage":
            fighter.wounds += data["amount"]
        case "heal":
            fighter.wounds -= data["amount"]
        case "out":
            fighter.at, fighter.out = None, True
        case "inspire" | "uninspire":
            fighter.inspired = event.kind == "inspire"
        case "token":
            fighter.tokens = _changed(fighter.tokens, data["token"], data["change"])
        case "counter":
            fighter.counters = _changed(fighter.counters, data["counter"], data["change"])
        case "upgrade":
            battle.state.in_play += (InPlay(data["card"], fighter.seat, Lasts.UPGRADE, fighter.id),)
        case _:
            return False
    return True


def _table(battle: Battle, event: Event) -> bool:
    state, data = battle.state, event.data
    match event.kind:
        case "feature":
            state.features += (Feature(Hex(*data["at"])),)
        case "features-up":
            places = [each.at for each in state.features]
            state.features = tuple(map(Feature, places, data["numbers"]))
        case "feature-changes":
            at, number, flipped = data["feature"]
            kept = (each for each in state.features if each.number != number)
            state.features = (*kept, Feature(Hex(*at), number, flipped))
        case "lethal-token":
            state.lethal_tokens += (Hex(*data["at"]),)
        case "tokens-cleared":
            for fighter in state.fighters:
                fighter.tokens = ()
        case _:
            return False
    return True

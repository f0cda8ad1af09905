"""Equipment sets: a Leader or Champion may have several cards, and fights with one."""

from collections.abc import Iterable

from wartable.engine.requests import Draw, Flow
from wartable.underhive.battle import Battle
from wartable.underhive.content import Catalogue, FighterCard
from wartable.underhive.state import Fighter

RULE = "campaign.equipment.sets-in-battle"


def cards_of(battle: Battle, fighter: Fighter) -> list[FighterCard]:
    return battle.gang(fighter.seat).fighters[fighter.card].every_set


def dearest(battle: Battle, fighter: Fighter) -> int:
    costs = [each.cost for each in cards_of(battle, fighter)]
    return costs.index(max(costs))


def summary(content: Catalogue, card: FighterCard) -> str:
    return ", ".join([content.weapons[each.weapon].name for each in card.arms]) or "Unarmed"


def draw_sets(battle: Battle, fighters: Iterable[Fighter]) -> Flow[None]:
    """For fighters that come into the battle without having been chosen."""
    for fighter in fighters:
        if (count := len(cards_of(battle, fighter))) > 1:
            (number,) = yield Draw(fighter.seat, range(count))
            bring(battle, fighter, number, "is dealt")


def bring(battle: Battle, fighter: Fighter, number: int, verb: str = "brings") -> None:
    if (count := len(cards_of(battle, fighter))) > 1:
        battle.equip(fighter, number)
        title = f"{fighter.name} {verb} equipment set {number + 1} of {count}"
        note = f"{summary(battle.content, battle.card(fighter))}."
        battle.note("equipment", RULE, fighter.seat, title, note, fighter=fighter.id, set=number)

"""What going Out of Action means in a campaign: Lasting Injury rolls, and the enemy's XP."""

from wartable.engine.events import Dice
from wartable.engine.requests import Flow
from wartable.underhive.battle import Battle
from wartable.underhive.campaigning import experience
from wartable.underhive.content import Service
from wartable.underhive.dice import D6, roll_of
from wartable.underhive.lasting import MEMORABLE_DEATH, injury_for
from wartable.underhive.state import Fighter

RULE = "campaign.injury.roll"


def doom(battle: Battle, fighter: Fighter, skulls: int, by: Fighter | None) -> None:
    """Settle its fate before any last act, so that giving up in the meantime cannot change it."""
    fighter.skulls = skulls
    fighter.taken_by = by.id if by and by.seat != fighter.seat else ""


def count_the_cost(battle: Battle, fighter: Fighter, by: Fighter | None) -> Flow[None]:
    """`by` is the enemy whose attack it was."""
    hired = battle.card(fighter).service is Service.HIRED_GUN
    fighter.skulls = 0 if hired else max(1, fighter.skulls)
    cause = by or battle.instigator
    if cause and cause.seat != fighter.seat:
        yield from experience.for_taking_out(battle, cause, fighter)
    while len(fighter.lasting) < fighter.skulls:
        yield from _roll(battle, fighter, by)


def _roll(battle: Battle, fighter: Fighter, by: Fighter | None) -> Flow[None]:
    purpose = f"{fighter.name}'s Lasting Injury: the tens, then the units"
    faces: tuple[int, int] = yield roll_of(1 - fighter.seat, D6, 2, purpose, RULE)
    d66 = 10 * faces[0] + faces[1]
    fighter.lasting += (d66,)
    injury = injury_for(d66)
    famous = by if by and injury is MEMORABLE_DEATH and experience.earns_xp(battle, by) else None
    note = f"Lasting Injury roll of {d66}. {injury.text}"
    note += f" {famous.name} gains 1 more XP after the battle." if famous else ""
    battle.note(
        *("lasting-injury", injury.rule, fighter.seat, f"{fighter.name}: {injury.name}", note),
        dice=Dice(D6.name, faces),
        fighter=fighter.id,
        d66=d66,
    )
    if famous:
        yield from experience.be_mentored(battle, famous)

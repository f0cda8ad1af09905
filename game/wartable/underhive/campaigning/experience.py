"""Experience, as it is earned. A scenario's rewards come after the battle."""

from wartable.engine.requests import Flow
from wartable.underhive.battle import Battle
from wartable.underhive.checks import check, needed
from wartable.underhive.content import Rank, Service
from wartable.underhive.measuring import friends_within
from wartable.underhive.state import Deed, Fighter, Place

TAKE_OUT, RALLY = "campaign.xp.take-out", "campaign.xp.rally"
BIG_NAME, MENTOR = "campaign.xp.leader-or-champion", "campaign.skill.mentor"
MENTOR_RANGE = 6.0


def earns_xp(battle: Battle, fighter: Fighter) -> bool:
    return battle.campaign and battle.card(fighter).service is Service.SWORN


def earned(fighter: Fighter) -> int:
    return sum([each.xp for each in fighter.deeds])


def deeds_for_taking_out(name: str, rank: str) -> list[Deed]:
    deeds = [Deed(1, f"Took {name} Out of Action", TAKE_OUT)]
    if rank in (Rank.LEADER, Rank.CHAMPION):
        deeds.append(Deed(1, f"{name} was a {rank.title()}", BIG_NAME))
    return deeds


RALLYING = Deed(1, "Rallied", RALLY)


def for_taking_out(battle: Battle, fighter: Fighter, enemy: Fighter) -> Flow[None]:
    yield from _gain(battle, fighter, *deeds_for_taking_out(enemy.name, battle.card(enemy).rank))


def for_rallying(battle: Battle, fighter: Fighter) -> Flow[None]:
    yield from _gain(battle, fighter, RALLYING)


def _gain(battle: Battle, fighter: Fighter, *deeds: Deed) -> Flow[None]:
    if earns_xp(battle, fighter):
        for deed in deeds:
            _record(battle, fighter, deed)
        for _ in deeds:
            yield from be_mentored(battle, fighter)


def be_mentored(battle: Battle, fighter: Fighter) -> Flow[None]:
    """For one point of XP. Of several Mentors, the likeliest to pass makes the one check."""
    near = friends_within(battle, fighter, MENTOR_RANGE) if fighter.place is Place.TABLE else []
    if mentors := [each for each in near if battle.has(each, "skill.mentor")]:
        mentor = min(mentors, key=lambda each: needed(battle, each, "leadership"))
        if (yield from check(battle, mentor, "leadership", f"Mentor, for {fighter.name}", MENTOR)):
            _record(battle, fighter, Deed(1, f"Mentored by {mentor.name}", MENTOR))


def _record(battle: Battle, fighter: Fighter, deed: Deed) -> None:
    fighter.deeds += (deed,)
    title, note = f"{fighter.name} gains {deed.xp} XP", f"{deed.cause}."
    battle.note("xp", deed.rule, fighter.seat, title, note, fighter=fighter.id, xp=deed.xp)

"""Bottle tests, and the checks to stay that follow a failed one."""

from wartable.engine.events import Dice
from wartable.engine.requests import Flow
from wartable.underhive import injuries
from wartable.underhive.battle import Battle
from wartable.underhive.checks import check
from wartable.underhive.content import Rank
from wartable.underhive.dice import D6, roll_of
from wartable.underhive.measuring import within
from wartable.underhive.state import Fighter, Place, Posture
from wartable.underhive.status import Status, status

EXAMPLE_RANGE = {Rank.LEADER: 12.0, Rank.CHAMPION: 6.0}
BY_CHOICE, SHOWDOWN = "campaign.flee.voluntary-bottle", "campaign.showdown.battle"
_HOME_TURF, _DESPERATION = "scenario.home-turf", "campaign.apotheosis.desperation"
_THE_DIE = {
    "": "A roll of {}",
    _HOME_TURF: "The lower die, on home turf, is {}, which",
    _DESPERATION: "The lower die, in Desperation, is {}, which",
}


def is_lost(fighter: Fighter) -> bool:
    """Whether one of the crew adds to the Bottle roll."""
    return fighter.place not in (Place.TABLE, Place.WAITING) or fighter.posture is Posture.INJURED


def strength_and_losses(battle: Battle, seat: int) -> tuple[int, int]:
    crew = [each for each in battle.fighters if each.seat == seat and each.place is not Place.HOME]
    return len(crew), sum(map(is_lost, crew))


def is_sure(battle: Battle, seat: int) -> bool:
    """Whether it passes its Bottle tests without a roll."""
    return battle.backing(seat).showdown or battle.rules.never_bottles(battle, seat)


def chance_to_fail(battle: Battle, seat: int) -> float:
    """Of a Bottle test, as things stand."""
    crew, losses = strength_and_losses(battle, seat)
    if not losses or is_sure(battle, seat):
        return 0.0
    failing = max(0, 6 - (crew - losses + _iron_will(battle, seat))) / 6
    return failing**2 if _second_die(battle, seat) else failing


def _iron_will(battle: Battle, seat: int) -> bool:
    standing = [each for each in battle.on_table(seat) if each.posture is not Posture.INJURED]
    return any(battle.has(each, "skill.iron-will") for each in standing)


def _second_die(battle: Battle, seat: int) -> str:
    """The rule that has it keep the lower of two dice, if any. Two such rules give no third."""
    if battle.scenario.home_turf and seat == battle.defender:
        return _HOME_TURF
    return _DESPERATION if battle.backing(seat).desperate else ""


def _fails_by_choice(battle: Battle, seat: int) -> Flow[bool]:
    player, (crew, losses) = battle.players[seat], strength_and_losses(battle, seat)
    risk = chance_to_fail(battle, seat)
    odds = f"is {risk:.0%} to fail" if risk else "cannot fail"
    prompt = (
        f"With {losses} of {crew} down, the test {odds}. Bottling out lets you flee next round."
    )
    choices = {"test": "Take the test", "fail": "Bottle out by choice"}
    if (yield from battle.pick(seat, "bottle", BY_CHOICE, prompt, choices)) == "test":
        return False
    player.bottled = player.bottled_by_choice = True
    battle.note("bottle", BY_CHOICE, seat, f"{player.name} bottle out by choice", bottled=True)
    return True


def bottle_test(battle: Battle, seat: int) -> Flow[None]:
    player, (crew, losses) = battle.players[seat], strength_and_losses(battle, seat)
    if player.bottled or not losses:
        return
    if battle.campaign and (yield from _fails_by_choice(battle, seat)):
        return
    if battle.backing(seat).showdown:
        title, note = f"{player.name} pass their Bottle test", "Nobody rolls in a Showdown."
        battle.note("effect", SHOWDOWN, seat, title, note)
    if is_sure(battle, seat):
        return
    iron_will, second_die = _iron_will(battle, seat), _second_die(battle, seat)
    rule = second_die or "bottle.test"
    purpose = f"Bottle test, failed on {max(1, crew - losses + iron_will + 1)}+"
    purpose += " on the lower die" * bool(second_die)
    faces: tuple[int, ...] = yield roll_of(seat, D6, 2 if second_die else 1, purpose, rule)
    total = min(faces) + losses - iron_will
    player.bottled = total > crew
    terms = [_THE_DIE[second_die].format(min(faces)), f"plus {losses} for casualties"]
    terms += ["less 1 for Iron Will"] * iron_will
    battle.note(
        "bottle",
        rule,
        seat,
        f"{player.name} {'bottle out' if player.bottled else 'pass their Bottle test'}",
        f"{' '.join(terms)} makes {total}, against a crew of {crew}.",
        dice=Dice(D6.name, faces, (not player.bottled,) * len(faces)),
        bottled=player.bottled,
        most=crew - losses + iron_will,
    )


def check_to_stay(battle: Battle, seat: int) -> Flow[None]:
    """The Leader goes first and then the Champions, since their passes carry others."""
    ranks = [*Rank]
    examples: list[Fighter] = []
    for fighter in sorted(battle.on_table(seat), key=lambda f: ranks.index(battle.card(f).rank)):
        if status(battle, fighter) not in (Status.ACTIVE, Status.PINNED):
            continue
        rank = battle.card(fighter).rank
        if example := _example_for(battle, fighter, examples):
            title, note = f"{fighter.name} stays", f"Led by {example.name}'s example."
            battle.note(
                "effect", "bottle.leading-by-example", seat, title, note, fighter=fighter.id
            )
        elif not (yield from _keeps_cool(battle, fighter)):
            injuries.leave(battle, fighter, Place.FLED, "bottle.fled", f"{fighter.name} flees")
            battle.rules.casualty(battle, fighter, False)
            continue
        if rank in EXAMPLE_RANGE:
            examples.append(fighter)


def _keeps_cool(battle: Battle, fighter: Fighter) -> Flow[bool]:
    rule, count = ("bottle.broken-check", 1) if fighter.broken else ("bottle.flee-checks", 2)
    title = "stay or flee" + ", on one die while Broken" * fighter.broken
    return (yield from check(battle, fighter, "cool", title, rule, count=count))


def _example_for(battle: Battle, fighter: Fighter, examples: list[Fighter]) -> Fighter | None:
    for each in examples:
        rank = battle.card(each).rank
        if rank is not battle.card(fighter).rank and within(
            battle, each, fighter, EXAMPLE_RANGE[rank]
        ):
            return each
    return None

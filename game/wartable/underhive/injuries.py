"""Going Prone, Injury rolls and leaving the battle."""

from collections.abc import Sequence

from wartable.engine.events import Dice
from wartable.engine.requests import Flow
from wartable.engine.words import counted
from wartable.underhive import hooks
from wartable.underhive.battle import Battle, Shock
from wartable.underhive.campaigning import casualties
from wartable.underhive.characteristics import lasting_toughness
from wartable.underhive.checks import check
from wartable.underhive.dice import FLESH, INJURY, INJURY_NAMES, OUT, SERIOUS, roll_of
from wartable.underhive.hooks import Hit
from wartable.underhive.measuring import reaches
from wartable.underhive.state import Fighter, Place, Posture
from wartable.underhive.tactics import windows
from wartable.underhive.tactics.vocabulary import Moment, When

PITFALL_EDGE = 1.0
BIO_BOOSTER = "wargear.bio-booster"
_SOFTENERS = {"skill.true-grit": "True Grit", BIO_BOOSTER: "Bio-booster"}


def lie_down(battle: Battle, fighter: Fighter, rule: str, note: str = "") -> None:
    """Become Pinned without the risk of a fall."""
    if fighter.posture is Posture.UPRIGHT:
        fighter.posture = Posture.PINNED
        title = f"{fighter.name} is Pinned"
        battle.note("pinned", rule, fighter.seat, title, note, fighter=fighter.id)


def pin(battle: Battle, fighter: Fighter, rule: str, by: Fighter | None = None) -> Flow[None]:
    if fighter.posture is Posture.UPRIGHT:
        lie_down(battle, fighter, rule)
        yield from _mind_the_edge(battle, fighter, by)


def stand(battle: Battle, fighter: Fighter, rule: str, note: str = "") -> None:
    fighter.posture = Posture.UPRIGHT
    battle.note("stood", rule, fighter.seat, f"{fighter.name} stands up", note, fighter=fighter.id)


def on_the_brink(battle: Battle, fighter: Fighter) -> bool:
    """Whether being forced Prone would risk a fall."""
    base = battle.base(fighter)
    return any(reaches(battle, base, pit, PITFALL_EDGE) for pit in battle.field.pitfalls)


def _mind_the_edge(battle: Battle, fighter: Fighter, by: Fighter | None) -> Flow[None]:
    if on_the_brink(battle, fighter):
        yield from risk_fall(battle, fighter, "terrain.pitfall-prone", by)


def risk_fall(battle: Battle, fighter: Fighter, rule: str, by: Fighter | None) -> Flow[bool]:
    """Whether it keeps its footing."""
    safe = yield from check(battle, fighter, "initiative", "on the brink", rule)
    if not safe:
        yield from take_out(battle, fighter, rule, "Lost down the pitfall.", by)
    return safe


def injury_dice(battle: Battle, fighter: Fighter, count: int) -> tuple[int, int]:
    """How many dice count, and how many more are rolled for the owner to discard."""
    spare = 0
    for _ in _softeners(battle, fighter):
        count, spare = (count - 1, spare) if count > 1 else (count, spare + 1)
    return count, spare


def _softeners(battle: Battle, fighter: Fighter) -> list[str]:
    return [each for each in _SOFTENERS if battle.has(fighter, each) and each not in fighter.spent]


def injure(battle: Battle, fighter: Fighter, count: int, hit: Hit | None = None) -> Flow[None]:
    """An Injury roll of `count` dice, or whatever the hit puts in its place."""
    if hit and (instead := hooks.INSTEAD_OF_INJURY.among(hit.hooks)):
        yield from instead[0](battle, hit, fighter)
        return
    kept, spare = injury_dice(battle, fighter, count)
    softeners, note = _softeners(battle, fighter), ""
    if softeners:
        how = "only one counts" if spare else f"{counted(count - kept, 'die', 'dice')} fewer"
        note = f"{' and '.join([_SOFTENERS[each] for each in softeners])}: {how}."
    if BIO_BOOSTER in softeners:
        fighter.spent += (BIO_BOOSTER,)
    faces = yield from roll_injury(battle, fighter, kept + spare, "injury.roll", note=note)
    if spare:
        faces = [(yield from keep_one(battle, fighter, faces, softeners[0]))]
    if hit:
        for change in hooks.CHANGING_INJURY.among(hit.hooks):
            yield from change(battle, hit, fighter, faces)
    yield from suffer(battle, fighter, faces, hit)


def roll_injury(
    battle: Battle, fighter: Fighter, count: int, rule: str, title: str = "Injury", note: str = ""
) -> Flow[list[str]]:
    title = f"{fighter.name}: {title}"
    faces: tuple[str, ...] = yield roll_of(fighter.seat, INJURY, count, title, rule)
    dice = Dice(INJURY.name, faces)
    battle.note("injury-roll", rule, fighter.seat, title, note, dice=dice, fighter=fighter.id)
    return list(faces)


def keep_one(battle: Battle, fighter: Fighter, faces: Sequence[str], rule: str) -> Flow[str]:
    choices = {face: f"Keep {name}" for face, name in INJURY_NAMES.items() if face in faces}
    prompt = f"Choose which Injury die counts for {fighter.name}."
    return (
        yield from battle.pick(fighter.seat, "keep-die", rule, prompt, choices, fighter=fighter.id)
    )


def suffer(
    battle: Battle, fighter: Fighter, faces: Sequence[str], hit: Hit | None = None
) -> Flow[None]:
    """Apply every Injury die."""
    if OUT in faces:
        yield from succumb(battle, fighter, "injury.out-of-action", "", hit, faces.count(OUT))
        return
    for _ in range(faces.count(FLESH)):
        fighter.flesh_wounds += 1
        left = max(0, lasting_toughness(battle, fighter))
        title, note = f"{fighter.name} takes a Flesh Wound", f"Toughness is now {left}."
        battle.note("flesh", "injury.flesh-wound", fighter.seat, title, note, fighter=fighter.id)
    if lasting_toughness(battle, fighter) <= 0:
        yield from succumb(battle, fighter, "injury.toughness-zero", "No Toughness is left.", hit)
    elif SERIOUS in faces:
        yield from fell(battle, fighter, hit.attacker if hit else None)


def fell(battle: Battle, fighter: Fighter, by: Fighter | None) -> Flow[None]:
    """Become Seriously Injured."""
    before = fighter.posture
    if before is Posture.INJURED:
        return
    fighter.posture = Posture.INJURED
    if by and by.seat != fighter.seat:
        by.drew_blood = True
    title = f"{fighter.name} is Seriously Injured"
    battle.note("injured", "injury.serious", fighter.seat, title, fighter=fighter.id)
    _shock(battle, fighter)
    if before is Posture.UPRIGHT:
        yield from _mind_the_edge(battle, fighter, by)


def succumb(
    battle: Battle, fighter: Fighter, rule: str, note: str, hit: Hit | None, skulls: int = 1
) -> Flow[None]:
    """Go Out of Action by injury, which may leave time for one last act."""
    by = hit.attacker if hit else None
    if battle.campaign and fighter.place is Place.TABLE and fighter.id not in battle.dying:
        casualties.doom(battle, fighter, skulls, by)
    standing = fighter.posture is Posture.UPRIGHT or fighter.id in battle.just_pinned
    if standing and fighter.id not in battle.dying:
        battle.dying.append(fighter.id)
        yield from windows.offer(battle, fighter.seat, When.FALLING, Moment(fighter))
        battle.dying.remove(fighter.id)
    yield from take_out(battle, fighter, rule, note, by, melee=bool(hit and hit.melee))


def take_out(
    battle: Battle,
    fighter: Fighter,
    rule: str,
    note: str = "",
    by: Fighter | None = None,
    *,
    melee: bool = False,
    finished_off: bool = False,
) -> Flow[None]:
    """One that is making its last attack goes afterwards, to the blow that first felled it."""
    if fighter.place is not Place.TABLE or fighter.id in battle.dying:
        return
    by = by if by and by.seat != fighter.seat else None
    yield from put_out(battle, fighter, rule, note, by, finished_off)
    if by:
        if melee:
            yield from windows.offer(battle, by.seat, When.MELEE_KILL, Moment(by, fighter))
        yield from windows.offer(battle, fighter.seat, When.FIGHTER_LOST, Moment(fighter, by))


def put_out(
    battle: Battle,
    fighter: Fighter,
    rule: str,
    note: str,
    by: Fighter | None,
    finished_off: bool = False,
) -> Flow[None]:
    """The part of `take_out` that no card can answer. `by` is an enemy."""
    fighter.taken_by = by.id if by else ""
    _shock(battle, fighter)
    leave(battle, fighter, Place.OUT, rule, f"{fighter.name} is Out of Action", note)
    battle.rules.casualty(battle, fighter, finished_off)
    if battle.campaign:
        yield from casualties.count_the_cost(battle, fighter, by)


def leave(
    battle: Battle, fighter: Fighter, place: Place, rule: str, title: str, note: str = ""
) -> None:
    fighter.place = place
    fighter.ready = fighter.sentry = False
    battle.note("removed", rule, fighter.seat, title, note, fighter=fighter.id, place=place.value)


def _shock(battle: Battle, fighter: Fighter) -> None:
    """One attack tests nerves once for each casualty, however badly it ends."""
    if all(each.fighter is not fighter for each in battle.shocks):
        battle.shocks.append(Shock(fighter, battle.base(fighter)))

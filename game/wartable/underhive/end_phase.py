"""The End phase, and the end of the battle."""

from wartable.engine.events import Dice
from wartable.engine.requests import Flow
from wartable.underhive import bottle, injuries, nerve, pieces, recovery
from wartable.underhive.actions.kit import STIMMS
from wartable.underhive.battle import Battle
from wartable.underhive.campaigning import experience, tunnels
from wartable.underhive.characteristics import bonus, expire, in_sludge, lasting_toughness
from wartable.underhive.checks import check
from wartable.underhive.dice import D6, FLESH, d6
from wartable.underhive.state import SEATS, Fighter, Phase, Place, Posture, Until
from wartable.underhive.terrain import Kind
from wartable.underhive.words import Modifier

STALEMATE_ROUNDS = 6


def end_phase(battle: Battle) -> Flow[Phase]:
    state = battle.state
    state.cut_short, state.group, state.drill = False, (), None
    battle.note("phase", "end.order", None, "End phase")
    yield from battle.rules.closing(battle)
    for hazard in (_stimm_overload, _surge, _sludge):
        for seat in battle.in_order:
            for fighter in battle.on_table(seat):
                if fighter.place is Place.TABLE:
                    yield from hazard(battle, fighter)
                    yield from nerve.test_nerves(battle)
    for step in (bottle.bottle_test, recovery.shake_off, recovery.recover, _rally):
        for seat in battle.in_order:
            yield from step(battle, seat)
    for cloud in battle.field.all(Kind.SMOKE):
        if (yield from battle.roll(None, "trait.smoke-clears", "The smoke stays on 5+")) <= 4:
            pieces.remove(battle, cloud, "trait.smoke-clears", "The smoke clears")
    return Phase.ROUND_END


def _stimm_overload(battle: Battle, fighter: Fighter) -> Flow[None]:
    rule = "wargear.stimm-overload"
    if any(each.rule == STIMMS for each in fighter.boons):
        title = f"{fighter.name}'s stimms overload on 1 or 2"
        if (yield from battle.roll(fighter.seat, rule, title)) <= 2:
            faces = yield from injuries.roll_injury(battle, fighter, 1, rule)
            yield from injuries.suffer(battle, fighter, faces)


def _surge(battle: Battle, fighter: Fighter) -> Flow[None]:
    if not bonus(fighter.boons, "surge"):
        return
    surge = next(each for each in fighter.boons if each.what == "surge")
    title = f"{fighter.name}: {surge.source}"
    face = yield from d6(fighter.seat, f"{title}, which goes on with a 3+", surge.rule, 3)
    notes = ("It ends in a crash.", "It wears off.", "It goes on, at a price.", "It goes on.")
    dice = Dice(D6.name, (face,))
    battle.note("roll", surge.rule, fighter.seat, title, notes[min(face, 4) - 1], dice=dice)
    if face <= 2:
        fighter.boons = tuple([each for each in fighter.boons if each.rule != surge.rule])
        yield from _come_down(battle, fighter)
    if face == 1 and fighter.place is Place.TABLE:
        yield from injuries.injure(battle, fighter, 2)
    elif face == 3:
        yield from injuries.suffer(battle, fighter, [FLESH])


def _come_down(battle: Battle, fighter: Fighter) -> Flow[None]:
    if lasting_toughness(battle, fighter) <= 0:
        note = "No Toughness is left, now that the stimms have worn off."
        yield from injuries.take_out(battle, fighter, "injury.toughness-zero", note)


def _sludge(battle: Battle, fighter: Fighter) -> Flow[None]:
    rule = "terrain.sludge-prone"
    if fighter.posture is not Posture.UPRIGHT and in_sludge(battle, fighter):
        title = f"{fighter.name} is Prone in sludge: lost on a 1"
        if (yield from battle.roll(fighter.seat, rule, title)) == 1:
            yield from injuries.take_out(battle, fighter, rule, "Overcome by the sludge.")


def _rally(battle: Battle, seat: int) -> Flow[None]:
    at_home = battle.scenario.home_turf and seat == battle.defender
    queue = [each for each in battle.on_table(seat) if each.broken]
    while queue := [each for each in queue if each.place is Place.TABLE]:
        prompt = "Choose who takes a Rally test next."
        fighter = yield from battle.next_of(seat, "order", "rally.test", prompt, queue)
        friends = nerve.steadying_friends(battle, fighter, "rally.test")
        modifiers = [friends, Modifier(int(at_home), "Home turf", "scenario.home-turf")]
        if (yield from check(battle, fighter, "cool", "Rally test", "rally.test", modifiers)):
            nerve.rally(battle, fighter, "rally.test")
            yield from experience.for_rallying(battle, fighter)
        else:
            yield from nerve.run_for_cover(battle, fighter)
            yield from nerve.test_nerves(battle)


def round_end(battle: Battle) -> Flow[Phase]:
    expire(battle, Until.ROUND)
    for fighter in battle.on_table():
        yield from _come_down(battle, fighter)
    yield from nerve.test_nerves(battle)
    yield from tunnels.come_up(battle)
    yield from battle.rules.reinforce(battle)
    if ending := _ending(battle):
        battle.note("ending", ending[0], None, "The battle is over", ending[1])
        yield from battle.rules.finish(battle)
    return Phase.PRIORITY


def _ending(battle: Battle) -> tuple[str, str] | None:
    """The rule that ends the battle now, and why."""
    state = battle.state
    toll = (
        sum([each.wounds for each in battle.fighters]),
        sum([each.flesh_wounds for each in battle.fighters]),
        sum([each.posture is Posture.INJURED for each in battle.fighters]),
        sum([each.place not in (Place.TABLE, Place.HOME) for each in battle.fighters]),
        battle.rules.progress(battle),
    )
    state.quiet_rounds = state.quiet_rounds + 1 if toll == state.toll else 0
    state.toll = toll
    left = [battle.players[seat].name for seat in SEATS if battle.on_table(seat)]
    if len(left) < len(SEATS):
        who = f"Only {left[0]} are" if left else "Nobody is"
        return "battle.ending", f"{who} left on the table."
    if state.round == state.last_round:
        return "battle.stalemate", "That was the last round agreed on."
    if state.quiet_rounds >= STALEMATE_ROUNDS:
        return "battle.stalemate", f"Nothing has changed for {STALEMATE_ROUNDS} rounds."
    return None

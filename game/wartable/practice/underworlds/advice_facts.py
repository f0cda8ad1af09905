"""True sentences about an Underworlds position, and about what a move changes in it."""

from collections.abc import Iterator

from wartable.bots.underworlds.threats import vantage
from wartable.engine.words import counted, listed
from wartable.geometry.hexes import Hex
from wartable.practice.hint_terms import percent
from wartable.underworlds import characteristics as traits
from wartable.underworlds import drive_back, forms, preview
from wartable.underworlds.battle import Battle
from wartable.underworlds.content import Card
from wartable.underworlds.moments import Attack
from wartable.underworlds.options import Strike
from wartable.underworlds.sheets import fighter_sheet, objective_progress
from wartable.underworlds.state import CHARGE, MOVE, ROUNDS, UNNUMBERED, Fighter


def objective_name(number: int | None) -> str:
    return "the Mortis Lens" if number == UNNUMBERED else f"objective {number}"


def has_later_round(battle: Battle) -> bool:
    return bool(battle.state.round < getattr(battle.state, "rounds", ROUNDS))


def attack_odds(
    battle: Battle, fighter: Fighter, strike: Strike, charge_to: Hex | None, harm: int
) -> Iterator[str]:
    odds = preview.odds(battle, fighter.id, strike, charge_to, harm)
    matchup = preview.matchup(battle, fighter.id, strike, charge_to, harm)
    staged = preview.stage(battle, fighter.id, strike, charge_to, harm)
    words = f"{strike.weapon}: {percent(odds.hit)} to hit for {matchup.weapon.damage} damage"
    if odds.takes_out:
        words += f", {percent(odds.takes_out)} to take them out for {matchup.bounty} glory"
    yield f"{words}."
    if forms.has_second_form(battle, target := battle.fighter[strike.target]):
        yield f"{target.name} changes instead of falling, for no glory."
    elif odds.takes_out < odds.hit and _has_lethal_hex_behind(*staged):
        unpaid = " A kill by the hex pays nobody." * (len(battle.players) > 2)
        yield f"A hit can drive them into a lethal hex, for 1 more damage.{unpaid}"
    for id_, chance in odds.surges.items():
        card = battle.content.cards[id_]
        yield f"{percent(chance).capitalize()} to score {card.name} ({card.glory} glory)."
    if notes := [
        each.text.rstrip(".") for each in matchup.notes if each.counted and each.rule != forms.RULE
    ]:
        notes = [each.replace("Can’t be", "The target can’t be") for each in notes]
        yield " ".join(f"{note}." for note in notes[:2])


def _has_lethal_hex_behind(battle: Battle, attack: Attack) -> bool:
    return drive_back.can_be_driven(battle, attack) and any(
        battle.field.bit[each] & battle.lethal_hexes()
        for each in drive_back.hexes_behind(battle, attack)
    )


def in_reach(battle: Battle, attacker: Fighter, target: Fighter, *, rested: bool = False) -> bool:
    """Whether one activation could bring an attack. `rested` takes no heed of tokens."""
    tokens, field = () if rested else attacker.tokens, battle.field
    if not (attacker.at and target.at) or CHARGE in tokens:
        return False
    weapons = battle.abilities.weapons[attacker.id]
    reach = max((traits.weapon_range(battle, attacker, each) for each in weapons), default=0)
    ends = field.bit[attacker.at]
    if MOVE not in tokens:
        steps = traits.move(battle, attacker, moving=True)
        ends |= field.flood(ends, battle.empty_hexes() | ends, steps)
    return bool(ends & vantage(field, target.at, reach))


def threats(battle: Battle, fighter: Fighter) -> list[str]:
    """Who could attack it next: in this round, or once the enemy has no activation left, after."""
    return [
        enemy.name
        for enemy in battle.enemies(fighter.seat)
        if in_reach(battle, enemy, fighter, rested=not battle.players[enemy.seat].activations)
    ]


def danger(before: Battle, after: Battle, id_: str) -> str:
    fighter = after.fighter[id_]
    was, now = threats(before, before.fighter[id_]), threats(after, fighter)
    if fighter.out:
        return f"{fighter.name} is taken out of action."
    if now:
        who = listed(now) if len(now) < 3 else f"{len(now)} enemies"
        return f"{who} could reach {fighter.name} there."
    if was:
        return f"{fighter.name} gets out of reach of {listed(was)}."
    return f"No enemy can reach {fighter.name} there in one activation."


def hexes(count: int) -> str:
    return "1 hex" if count == 1 else f"{count} hexes"


def approach(battle: Battle, fighter: Fighter, end: Hex) -> Iterator[str]:
    """For a move that reaches no objective: a free one that it nears, or else the enemy."""
    taken = {each.at for each in battle.fighters}
    free = [e.at for e in battle.state.features if e.at not in taken and battle.objective_at(e.at)]
    if free and fighter.at and not battle.objective_at(end):
        goal = min(free, key=lambda each: battle.field.distance(end, each))
        if (gap := battle.field.distance(end, goal)) < battle.field.distance(fighter.at, goal):
            name = objective_name(battle.objective_at(goal))
            yield f"That is {hexes(gap)} from {name}, which is free."
            return
    enemies = [each.at for each in battle.enemies(fighter.seat) if each.at]
    if enemies and fighter.at and not battle.objective_at(end):
        was, now = (min(battle.field.distance(at, e) for e in enemies) for at in (fighter.at, end))
        if was != now:
            yield f"The nearest enemy goes from {hexes(was)} away to {now}."


def prospects(battle: Battle, fighter: Fighter) -> Iterator[str]:
    enemies = battle.enemies(fighter.seat)
    if near := [each.name for each in enemies if in_reach(battle, fighter, each, rested=True)]:
        who = listed(near) if len(near) < 3 else f"{len(near)} enemies"
        yield f"From there {fighter.name} could reach {who} in a later round."


def standing_of(battle: Battle, seat: int, card: Card) -> str:
    progress = objective_progress(battle, seat, card)
    if progress.met:
        return f"{card.name} ({card.glory} glory) is met as things stand."
    tally = f": {progress.headline}" if progress.headline else ""
    return f"{card.name} ({card.glory} glory) is not met yet{tally}."


def changes(before: Battle, after: Battle, seat: int) -> Iterator[str]:
    """In the seat's objective cards, and then in each fighter."""
    if not before.state.placements:
        return
    for id_ in before.players[seat].objectives:
        card = before.content.cards[id_]
        was, now = (objective_progress(each, seat, card) for each in (before, after))
        if now.met != was.met:
            yield f"{'Meets' if now.met else 'Gives up'} {card.name} ({card.glory} glory)."
        elif not now.met and now.headline and was.headline and now.headline != was.headline:
            yield f"{card.name} then stands at {now.headline}."
    if after.state.primacy == seat != before.state.primacy:
        yield "You gain Primacy, which is worth 1 glory if you keep it to the end of the round."
    for trap in after.state.traps:
        if trap not in before.state.traps:
            yield f"The trap in {trap.at} deals {trap.damage} damage to the first other to enter."
    for fighter in before.fighters:
        later = after.fighter[fighter.id]
        if fighter.at and later.at:
            yield from _fighter_changes(before, after, fighter.id)
        elif later.at:
            yield f"{later.name} comes on to the battlefield, in {later.at}."


def _fighter_changes(before: Battle, after: Battle, id_: str) -> Iterator[str]:
    was, now = (fighter_sheet(each, each.fighter[id_]) for each in (before, after))
    name, harm = was.fighter.name, now.fighter.wounds - was.fighter.wounds
    if now.fighter.card != was.fighter.card:
        yield f"{name} becomes {now.fighter.name}."
        return
    if now.objective != was.objective:
        verb = "holds" if now.objective else "no longer holds"
        yield f"{name} {verb} {objective_name(now.objective or was.objective)}."
    if harm:
        yield f"{name} {'takes' if harm > 0 else 'heals'} {counted(abs(harm), 'wound')}."
    if MOVE in now.fighter.tokens and MOVE not in was.fighter.tokens:
        yield f"{name} can then neither move nor charge this round."
    if was.fighter.inspiring and now.fighter.inspired:
        return  # It had already earned that, and all that follows from it, whatever the move.
    if now.fighter.inspired and not was.fighter.inspired:
        yield f"{name} is Inspired."
    for stat in ("move", "defence", "wounds"):
        if (old := getattr(was, stat)) != (new := getattr(now, stat)):
            yield f"{name}’s {stat.title()} goes from {old} to {new}."

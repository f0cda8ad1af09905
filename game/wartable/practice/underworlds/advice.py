"""An Underworlds move as advice: what to do, why, and where on the board."""

from collections.abc import Iterator, Sequence

from wartable.bots.underworlds.what_if import copy_of, walked
from wartable.engine.options import Option
from wartable.engine.requests import Decision
from wartable.engine.words import counted, listed
from wartable.geometry.hexes import Hex
from wartable.practice.hint_terms import Advice, Line, Step
from wartable.practice.marks import Mark, Spot
from wartable.practice.underworlds import advice_facts as facts
from wartable.practice.underworlds import advice_setup
from wartable.underworlds import options as answers
from wartable.underworlds import targeting
from wartable.underworlds.battle import Battle
from wartable.underworlds.content import Card
from wartable.underworlds.options import Act, PickFighter, Route, Strike
from wartable.underworlds.paths import Walk
from wartable.underworlds.standing import as_it_stands
from wartable.underworlds.state import Fighter

_NEW_MOVES = frozenset(
    {"activation", "power", "score", "surge", "upgrade", "discard-objective", "discard-power"}
    | {"first-turn"}
)
_UNFINISHED = frozenset({"charge", "fighter", "alternative"})
"""Decisions whose answer means little without the next."""
_OPENERS = (Act, answers.PlayCard, answers.Use)
_VERBS = {"move": "Move {} to {}", "charge": "Charge with {} to {}", "drive-back": "Drive {} to {}"}
_DECLINING = {
    "score": "Nothing more is scored this end phase.",
    "surge": "The card stays in your hand, unscored.",
    "discard-objective": "You keep these objectives, and draw back up to three.",
    "discard-power": "You keep these cards, and draw back up to five.",
    "upgrade": "Your unspent glory keeps for a later upgrade.",
    "power": "You keep your cards for a later power step.",
    "reroll": "Nothing is spent on a re-roll.",
}
_SEATS = {
    "first-turn": ("You act before the enemy can.", "You have the round’s last activation."),
    "first-ability": (
        "Yours is resolved before the enemy’s.",
        "You see the enemy’s resolved first.",
    ),
    "first-board": (
        "Whoever picks a board first places three of the five objectives.",
        "Whoever picks second decides how the boards meet.",
    ),
    "first-fighter": (
        "Whoever finishes placing first has an edge in the first roll-off.",
        "You see an enemy placed before each fighter of your own.",
    ),
}


def goes_on(steps: Sequence[Step], decision: Decision) -> bool:
    opens = isinstance(steps[0].option, _OPENERS) or steps[0].decision.kind in _UNFINISHED
    return opens and decision.kind not in _NEW_MOVES


def advise(line: Line) -> Advice:
    first = line.steps[0]
    option, battle = first.option, first.game.battle
    if isinstance(option, Act) and option.action == "guard":
        return _guard(battle, battle.fighter[option.fighter], first.decision.seat)
    common = isinstance(option, Act) and option.action in ("move", "charge", "attack")
    if common or isinstance(option, Route | Strike):
        return _manoeuvre(line)
    if isinstance(option, PickFighter) and first.decision.kind == "scything":
        reason = "Scything attacks each adjacent enemy in turn: you choose only the order."
        return Advice(f"Strike {option} next", [reason], [Mark((option.fighter,))])
    if isinstance(option, (*_OPENERS, PickFighter, answers.Alternative, answers.PickCard)):
        return _ability(line)
    if isinstance(option, answers.Deploy | answers.PickHex):
        return advice_setup.placing(first, option)
    if isinstance(option, answers.Join):
        return advice_setup.joining(first, option)
    if isinstance(option, answers.LayBoard):
        return advice_setup.laying_board(first, option)
    title = str(option)
    if isinstance(option, answers.PickSeat):
        other = "the enemy" if len(battle.players) == 2 else battle.players[option.seat].name
        title = "Go first" if option.seat == first.decision.seat else f"Let {other} go first"
    return Advice(title, [*_plain_reasons(first)])


def _guard(battle: Battle, fighter: Fighter, seat: int) -> Advice:
    after = copy_of(battle)
    after.fighter[fighter.id].tokens += ("guard",)
    held = battle.objective_at(fighter.at)
    where = f"off {facts.objective_name(held)}" if held else "back"
    reasons = [
        f"Both Block and Dodge then save {fighter.name}, who can’t be driven {where}.",
        *facts.changes(battle, after, seat),
        facts.danger(battle, after, fighter.id),
    ]
    return Advice(f"Put {fighter.name} on Guard", reasons, [Mark((fighter.id,))])


def _manoeuvre(line: Line) -> Advice:
    first = line.steps[0]
    battle, seat, option = first.game.battle, first.decision.seat, first.option
    id_ = option.fighter if isinstance(option, Act) else first.decision.about["fighter"]
    kind = option.action if isinstance(option, Act) else first.decision.kind
    fighter, after, harm = battle.fighter[id_], battle, 0
    title, marks = f"{kind.capitalize()} with {fighter.name}", [Mark((id_,))]
    reasons: list[str] = []
    origin: Spot = id_
    if path := _path(line):
        origin, harm = path[-1], battle.harm_on(fighter, path)
        after = walked(battle, id_, path)
        title = _VERBS.get(kind, "Push {} to {}").format(fighter.name, path[-1])
        marks = [Mark((id_, *path))]
        if kind == "charge":
            mover = after.fighter[id_]
            mover.tokens = targeting.after_charging(mover.tokens)
    strike = _strike(line, after, id_) if kind in ("attack", "charge") else None
    if strike:
        target = battle.fighter[strike.target].name
        title = f"{title} and strike {target}" if path else f"Attack {target} with {fighter.name}"
        title += f"’s {strike.weapon}" * (not path)
        charged = kind == "charge" or first.decision.about.get("charge")
        end = (path[-1] if path else fighter.at) if charged else None
        reasons += facts.attack_odds(battle, fighter, strike, end, harm)
        marks = [*marks[: bool(path)], Mark((origin, strike.target), strikes=True)]
    gains = [*facts.changes(battle, after, seat)]
    danger = facts.danger(battle, after, id_)
    if after.fighter[id_].out:
        cause = "A lethal hex" if after.state.traps == battle.state.traps else "A trap"
        reasons.append(f"{cause} takes {fighter.name} out of action.")
        return Advice(title, [*reasons, *gains], marks, (id_, kind, danger))
    reasons += gains
    if path and fighter.seat == seat and not strike:
        reasons += facts.approach(battle, fighter, path[-1])
    if path and fighter.seat == seat:
        reasons.append(danger)
        if not strike and facts.has_later_round(battle):
            reasons += facts.prospects(after, after.fighter[id_])
    elif path:
        reasons.append(danger)
    gist = id_, kind, strike or (tuple(gains), danger)
    return Advice(title, reasons or [danger], marks, gist)


def _path(line: Line) -> Sequence[Hex]:
    for game, decision, option in line.steps:
        if isinstance(option, Route):
            walked = "steps" in decision.about
            return (
                Walk.described(game.battle, decision.about).path(option) if walked else [option.to]
            )
    return ()


def _strike(line: Line, after: Battle, id_: str) -> Strike | None:
    """The one chosen; or the only one there is, which the rules do not ask about."""
    for step in line.steps:
        if isinstance(step.option, Strike):
            return step.option
    fighter = after.fighter[id_]
    found = [*targeting.strikes(after, fighter, None, 0)] if fighter.at else []
    return Strike(found[0][0].name, found[0][1].id) if len(found) == 1 else None


def _ability(line: Line) -> Advice:
    first = line.steps[0]
    battle, option = first.game.battle, first.option
    marks, words = [], []
    for _, decision, each in line.steps:
        about = decision.about.get("fighter")
        if isinstance(each, Route) and about:
            words.append(f"{battle.fighter[about].name} to {each.to}")
            marks.append(Mark((about, each.to)))
            continue
        if each is option or each != decision.decline:
            words.append(str(each))
        if spot := _spot(each):
            marks.append(Mark((spot,)))
    if len(words) > 2 and words[-1].startswith(words[1]):
        del words[1]
    if len(words) == 2 and words[1].startswith(f"{words[0]} to "):
        del words[0]
    card = battle.content.cards.get(getattr(option, "card", "") or first.decision.about.get("card"))
    if isinstance(option, Act):
        card = card or _upgrade_with(battle, option)
    source = card or battle.content.fighters.get(getattr(option, "card", ""))
    if isinstance(option, Act):
        source = source or battle.abilities.profiles[option.fighter]
    reasons = [source.text] if source and source.text else []
    wording = len(reasons)
    if isinstance(option, answers.PlayCard) and card:
        words[0] = f"Play {card.name}"
        if first.decision.kind in ("power", "upgrade") and not card.gambit:
            reasons.append("It spends 1 glory, which still counts towards winning.")
    if line.after and line.after.state.round == battle.state.round:
        reasons += facts.changes(battle, line.after.battle, first.decision.seat)
        if reasons[wording:] and card and card.gambit:
            reasons = [*reasons[wording:], *reasons[:wording]]
    if isinstance(option, PickFighter) and battle.fighter[option.fighter].at and not line.steps[1:]:
        reasons.append(facts.danger(battle, battle, option.fighter))
    reasons += _attack_under_way(first)
    title = words[0] + (f": {', '.join(words[1:])}" if words[1:] else "")
    return Advice(title, reasons, marks)


def _upgrade_with(battle: Battle, act: Act) -> Card | None:
    """The one that gives a fighter this action."""
    worn = (battle.content.cards[e.card] for e in battle.upgrades(battle.fighter[act.fighter]))
    return next((card for card in worn if any(e.name == act.action for e in card.actions)), None)


def _spot(option: Option) -> Spot | None:
    return getattr(option, "target", None) or getattr(
        option, "at", getattr(option, "fighter", None)
    )


def _attack_under_way(step: Step) -> Iterator[str]:
    """Only in this phase: nothing in the log closes an earlier attack that missed."""
    game, seats = step.game, frozenset([step.decision.seat])
    events = [each.seen_by(seats) for each in game.chapters[-1].events]
    if standing := as_it_stands(game.battle, events):
        words = str(standing)
        yield f"As the dice lie, it is {words[0].lower()}{words[1:]}"


def _plain_reasons(step: Step) -> Iterator[str]:
    game, decision, option = step
    battle, seat = game.battle, decision.seat
    player, cards = battle.players[seat], battle.content.cards
    if isinstance(option, answers.Score):
        glory = cards[option.card].glory
        yield f"It is met, and takes you from {player.glory} glory to {player.glory + glory}."
    elif isinstance(option, answers.SwapObjective | answers.Discard):
        card = cards[option.card]
        objective = card.type == "objective"
        yield facts.standing_of(battle, seat, card) if objective else card.text
        if not (objective or card.gambit):
            yield "As an upgrade, it needs 1 unspent glory."
        left = len(player.objective_deck if objective else player.power_deck)
        yield f"A new card may serve you better: your deck has {counted(left, 'card')}."
    elif isinstance(option, answers.DrawPower):
        held = counted(len(player.hand), battle.power_card)
        yield f"You hold {held}, and no fighter is put at risk."
    elif isinstance(option, answers.Reroll):
        dice = decision.about["dice"]
        good = dice.successes[dice.faces.index(option.face)]
        yield f"That die is {'a success, which you would risk' if good else 'a failure'}."
        if cost := decision.about["costs"][option.source]:
            yield f"It spends one {cost} counter."
    elif isinstance(option, answers.PickSeat) and decision.kind in _SEATS:
        if option.seat == seat or len(battle.players) == 2:
            yield _SEATS[decision.kind][option.seat != seat]
        else:
            place = battle.seats_from(option.seat).index(seat)
            yield f"You then come after {counted(place, 'other side')}, and see what they do."
    elif isinstance(option, answers.DoOver) or decision.kind == "do-over":
        upgrades = sum(not cards[each].gambit for each in player.hand)
        yield f"Upgrades need glory first, and are {upgrades} of your {len(player.hand)} cards."
        yield "Cards that you throw away are gone for the game."
    elif isinstance(option, answers.PickBoard):
        board = battle.content.boards[option.board]
        yield f"It has {len(board.blocked)} blocked and {len(board.lethal)} lethal hexes."
        yield "Blocked hexes stop moves and sight; lethal ones hurt whoever enters them."
    elif decision.kind == "activation":
        yield "Nobody moves, and the activation is spent."
    elif decision.kind == "drive-back":
        yield facts.danger(battle, battle, decision.about["fighter"])
    elif option == decision.decline:
        yield _DECLINING.get(decision.kind, "Nothing is spent, and play goes on.")
        others = [each for each in decision.options if isinstance(each, answers.PlayCard)]
        if others:
            yield f"That saves {listed(cards[each.card].name for each in others)}."
    yield from _attack_under_way(step)

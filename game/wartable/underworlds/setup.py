"""The five steps of set-up, by the players' choices or automatically."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from itertools import cycle, product
from typing import Any

from wartable.engine.options import Done, Option
from wartable.engine.requests import Ask, Draw, Flow
from wartable.engine.words import counted, listed
from wartable.errors import IllegalChoice
from wartable.geometry.grid import HexSet
from wartable.geometry.hexes import Hex
from wartable.underworlds import conceding, features, hands, laying, movement, sequencing
from wartable.underworlds.battle import Battle
from wartable.underworlds.battlefield import (
    FEWEST_COMPLETED,
    LONG,
    SHORT,
    completed_hexes,
    place_boards,
)
from wartable.underworlds.boards import COLUMNS
from wartable.underworlds.faults import Fault
from wartable.underworlds.options import Deploy, DoOver, Join, LayBoard, PickBoard
from wartable.underworlds.state import OBJECTIVE_HAND, POWER_HAND, Feature, Phase, Placement

BOARD_RULE = "underworlds.setup.board-order"
JOIN_RULE = "underworlds.setup.board-join"
FEATURE_RULE = "underworlds.setup.feature-order"
MORE_FEATURES_RULE = "underworlds.multiplayer.tokens"
HAND_RULE = "underworlds.setup.opening-hand"
DO_OVER_RULE = "underworlds.setup.do-over"
DEPLOY_RULE = "underworlds.setup.place-fighters"

_AT_HOME = Fault("underworlds.setup.automatic", "Each side places in its own territory.")
_IN_THE_MIDDLE = Fault("underworlds.multiplayer.automatic", "The odd token goes in the middle.")
_NO_TOKEN = Done(label="Place none")
_KEEP = Done(label="Keep this hand")
_DO_OVERS = (
    _KEEP,
    DoOver(True, False, label="Replace the objectives"),
    DoOver(False, True, label="Replace the power cards"),
    DoOver(True, True, label="Replace them all"),
)


def decide(battle: Battle, ask: Ask, sensible: Callable[[Any], bool] | None = None) -> Flow[Any]:
    """The player's answer or, in an automatic set-up, any sensible one.

    A seat that has conceded still needs a board, which is chosen and laid for it likewise.
    """
    if not (battle.state.automatic or battle.players[ask.seat].conceded):
        return (yield ask)
    if ask.decline:
        return ask.decline
    options = ask.offer()
    if sensible:
        options = list(filter(sensible, options)) or options
    (index,) = yield Draw(ask.seat, range(len(options)))
    return options[index]


def _pick_who(battle: Battle, kind: str, purpose: str, rule: str) -> Flow[int]:
    winner = yield from sequencing.roll_off(battle, purpose)
    pick = yield from decide(battle, sequencing.ask_who(battle, winner, kind, purpose, rule))
    return int(pick.seat)


def reveal(battle: Battle) -> Flow[Phase]:
    warbands = tuple(player.warband for player in battle.players)
    title = " against ".join(battle.content.warbands[each].name for each in warbands)
    note = "The set-up is automatic." if battle.state.automatic else ""
    rule = "underworlds.setup.automatic" if note else "underworlds.setup.reveal"
    if len(warbands) > 2:
        rule = "underworlds.multiplayer." + ("automatic" if note else "game")
        note = f"The rules for {len(warbands)} players are a reconstruction. {note}".strip()
    battle.note("reveal", rule, None, title, note, warbands=warbands)
    yield from ()
    return Phase.BOARDS


def place_the_boards(battle: Battle) -> Flow[Phase]:
    lay = _join_two_boards if len(battle.players) == 2 else _lay_boards_in_turn
    battle.state.placements = yield from lay(battle)
    return Phase.FEATURES


def _join_two_boards(battle: Battle) -> Flow[tuple[Placement, ...]]:
    state = battle.state
    state.first = yield from _pick_who(
        battle, "first-board", "who chooses a board first", BOARD_RULE
    )
    for seat in battle.seats_from(state.first):
        yield from _choose_board(battle, seat, BOARD_RULE)
    ask = Ask(seat, "join", "Arrange the two boards.", JOIN_RULE, _joins, _refuse_join)
    join = yield from decide(battle, ask, lambda each: each.edge == LONG and not each.slide)
    battle.note("join", JOIN_RULE, seat, "The boards are joined", _how_joined(join))
    return place_boards([player.board for player in battle.players], join)


def _how_joined(join: Join) -> str:
    offset = f", {counted(abs(join.slide), 'hex', 'hexes')} out of line" if join.slide else ""
    return f"Along their {join.edge} edges{offset}."


def _lay_boards_in_turn(battle: Battle) -> Flow[tuple[Placement, ...]]:
    state, seats = battle.state, len(battle.players)
    state.first = yield from sequencing.roll_off_for_loser(battle, "who lays the first board")
    laid: dict[int, Placement] = {}
    for seat in battle.seats_from(state.first):
        player = battle.players[seat]
        yield from _choose_board(battle, seat, laying.RULE)
        if state.automatic:
            (turned,) = yield Draw(seat, range(2))
            lay = LayBoard(laying.AUTOMATIC_CORNERS[seats][len(laid)], bool(turned))
        elif laid:
            lay = yield from decide(battle, laying.ask_where(battle, seat, laid))
            battle.note("lay-board", laying.RULE, seat, f"{player.name} lay their board", f"{lay}.")
        else:
            lay = LayBoard(Hex(0, 0))
        laid = laying.with_board(laid, seat, player.board, lay)
    battle.note("join", laying.RULE, None, "The boards are joined")
    return tuple(laid[seat] for seat in range(seats))


def _choose_board(battle: Battle, seat: int, rule: str) -> Flow[None]:
    player, boards = battle.players[seat], battle.content.boards
    if not player.board:
        options = [board_option(board.id, board.name) for board in boards.values()]
        ask = Ask(seat, "board", "Choose your board.", rule, lambda: options)
        pick = yield from decide(battle, ask, partial(_is_unused, battle))
        player.board = pick.board
    title = f"{player.name} choose {boards[player.board].name}"
    battle.note("board", rule, seat, title, board=player.board)


@lru_cache(maxsize=256)
def board_option(board: str, name: str) -> PickBoard:
    return PickBoard(board, label=name)


def _is_unused(battle: Battle, pick: PickBoard) -> bool:
    return pick.board not in [player.board for player in battle.players]


@cache
def _joins() -> Sequence[Option]:
    slides = sorted(range(-COLUMNS, COLUMNS + 1), key=abs)
    joins = []
    for edge, slide in (*((LONG, slide) for slide in slides), (SHORT, 0)):
        if len(completed_hexes(place_boards("ab", Join(edge, slide)))) >= FEWEST_COMPLETED[edge]:
            for turned in product((False, True), repeat=2):
                label = f"{edge.title()} edges" + (f", slid {slide:+}" if slide else "")
                if any(turned):
                    which = [
                        name for name, turn in zip(("first", "second"), turned, strict=True) if turn
                    ]
                    label += f", {listed(which)} turned round"
                joins.append(Join(edge, slide, turned, label=label))
    return joins


def _refuse_join(answer: Option) -> None:
    if isinstance(answer, Join) and answer.edge in FEWEST_COMPLETED:
        hexes = counted(FEWEST_COMPLETED[answer.edge], "hex", "hexes")
        raise IllegalChoice(
            JOIN_RULE, f"{answer.edge.title()} edges must complete {hexes} or more."
        )


def place_features(battle: Battle) -> Flow[Phase]:
    state, count = battle.state, features.feature_count(len(battle.players))
    rule = FEATURE_RULE if len(battle.players) == 2 else MORE_FEATURES_RULE
    for number, seat in zip(range(1, count + 1), cycle(_in_order(battle))):
        bans = features.feature_bans(battle)
        if not features.allowed(battle, bans):
            break
        prompt = f"Place feature token {number} of {count}, face down."
        if state.automatic:
            bans = [*bans, *_automatic_bans(battle, seat, features.allowed(battle, bans))]
        ask = features.ask_hex(battle, seat, "feature", prompt, features.PLACING_RULE, bans)
        pick = yield from decide(battle, ask)
        state.features += (Feature(pick.at),)
        title = f"{battle.players[seat].name} place a feature token"
        battle.note("feature", rule, seat, title, at=pick.at)
    numbers = yield Draw(None, range(1, count + 1), len(state.features))
    state.features = tuple(map(Feature, [each.at for each in state.features], numbers))
    battle.note("features-up", rule, None, "The objectives are turned up", numbers=numbers)
    return Phase.LETHAL_TOKENS


def _automatic_bans(battle: Battle, seat: int, allowed: HexSet) -> features.Bans:
    field = battle.field
    if len(battle.players) > 2 and (middle := allowed & field.bit.get(laying.MIDDLE, 0)):
        return [(~middle, _IN_THE_MIDDLE)]
    return [(~field.territory[seat], _AT_HOME)] if allowed & field.territory[seat] else []


def _in_order(battle: Battle) -> list[int]:
    """From whoever chose the first board."""
    return conceding.playing_from(battle, battle.state.first)


def place_lethal_tokens(battle: Battle) -> Flow[Phase]:
    rule, prompt = features.LETHAL_RULE, "Place a lethal hex token, if you like."
    for seat in _in_order(battle):
        bans = features.lethal_token_bans(battle)
        ask = features.ask_hex(battle, seat, "lethal-token", prompt, rule, bans, _NO_TOKEN)
        pick = yield from decide(battle, ask)
        if pick != _NO_TOKEN:
            battle.state.lethal_tokens += (pick.at,)
            title = f"{battle.players[seat].name} place a lethal hex"
            battle.note("lethal-token", rule, seat, title, at=pick.at)
    return Phase.OPENING_HANDS


def draw_opening_hands(battle: Battle) -> Flow[Phase]:
    seats = _in_order(battle)
    for seat in seats:
        yield from hands.draw_objectives(battle, seat, OBJECTIVE_HAND, HAND_RULE)
        yield from hands.draw_power(battle, seat, POWER_HAND, HAND_RULE)
    for seat in seats:
        prompt = "Keep your hand, or use your one do-over."
        ask = Ask(
            seat, "do-over", prompt, DO_OVER_RULE, lambda: _DO_OVERS, decline=_KEEP, secret=True
        )
        pick, player = (yield from decide(battle, ask)), battle.players[seat]
        if isinstance(pick, DoOver) and pick.objectives:
            hands.discard(battle, seat, player.objectives, DO_OVER_RULE)
            yield from hands.draw_objectives(battle, seat, OBJECTIVE_HAND, DO_OVER_RULE)
        if isinstance(pick, DoOver) and pick.power:
            hands.discard(battle, seat, player.hand, DO_OVER_RULE)
            yield from hands.draw_power(battle, seat, POWER_HAND, DO_OVER_RULE)
    return Phase.DEPLOYMENT


def place_the_fighters(battle: Battle) -> Flow[Phase]:
    state = battle.state
    seat = yield from _pick_who(battle, "first-fighter", "who places a fighter first", DEPLOY_RULE)
    cards = battle.content.fighters
    starters = [each for each in battle.fighters if not (cards[each.card].reserve or each.out)]
    while waiting := [fighter for fighter in starters if fighter.at is None]:
        own = [fighter.id for fighter in waiting if fighter.seat == seat]
        if own:
            # An automatic set-up takes the fighters in order, so only the hex is left to chance.
            offer = partial(_deployments, battle, seat, own[:1] if state.automatic else own)
            prompt = "Place a fighter on a starting hex in your territory."
            ask = Ask(seat, "deploy", prompt, DEPLOY_RULE, offer, _refuse_deployment)
            pick = yield from decide(battle, ask)
            yield from movement.place(battle, battle.fighter[pick.fighter], pick.at, DEPLOY_RULE)
            if len(own) == 1 and state.first_finisher is None:
                state.first_finisher = seat
        seat = battle.seat_after(seat)
    return Phase.ROUND_START


def _refuse_deployment(answer: Option) -> None:
    if isinstance(answer, Deploy):
        reason = "One of your waiting fighters goes on an empty starting hex in your own territory."
        raise IllegalChoice(DEPLOY_RULE, reason)


def _deployments(battle: Battle, seat: int, fighters: list[str]) -> list[Option]:
    field = battle.field
    hexes = list(field.each(field.starting & field.territory[seat] & battle.empty_hexes()))
    return [_deploy(each, battle.fighter[each].name, hex_) for each in fighters for hex_ in hexes]


@lru_cache(maxsize=4096)
def _deploy(fighter: str, name: str, hex_: Hex) -> Deploy:
    return Deploy(fighter, hex_, label=f"{name} on {hex_}")

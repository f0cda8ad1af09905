"""Drawing, scoring and discarding quest cards."""

from wartable.engine.requests import Draw, Flow
from wartable.engine.words import counted
from wartable.fantasy.battle import Battle
from wartable.fantasy.content import Condition
from wartable.fantasy.quest_tests import progress
from wartable.fantasy.state import Score

HAND = 3


def best_met(battle: Battle, seat: int, quest: str) -> Condition | None:
    """What the card would score if the round ended now."""
    conditions = battle.content.quests[quest].conditions
    met = (each for each in conditions if progress(battle, seat, each) >= each.count)
    return max(met, key=lambda each: each.points, default=None)


def refill(battle: Battle, seat: int) -> Flow[None]:
    player = battle.players[seat]
    count, player.owed = max(player.owed, HAND - len(player.hand)), 0
    yield from draw(battle, seat, count)


def draw(battle: Battle, seat: int, count: int, rule: str = "quest.draw") -> Flow[None]:
    player = battle.players[seat]
    if not (count := min(count, len(player.deck))):
        return
    cards: tuple[str, ...] = yield Draw(seat, player.deck, count)
    player.hand += cards
    player.deck = tuple([each for each in player.deck if each not in cards])
    names = "; ".join(battle.content.quests[each].name for each in cards)
    title = f"{player.name} drew {counted(count, 'quest')}"
    battle.note("draw", rule, seat, title, f"{names}.", cards=cards)


def mulligan(battle: Battle, seat: int) -> Flow[None]:
    player, rule = battle.players[seat], "quest.mulligan"
    for count in range(HAND if player.hand else 0, 0, -1):
        choices = {"redraw": f"Redraw {counted(count, 'card')}"}
        prompt = f"Keep your quests, or shuffle them back and draw {count}?"
        asking = battle.pick(seat, "mulligan", rule, prompt, choices, decline="Keep", count=count)
        if not (yield from asking):
            return
        player.deck = tuple([e for e in battle.content.quests if e in player.deck + player.hand])
        player.hand = ()
        battle.note("mulligan", rule, seat, f"{player.name} took a mulligan")
        yield from draw(battle, seat, count, rule)


def score(battle: Battle, seat: int) -> Flow[None]:
    player, quests, rule = battle.players[seat], battle.content.quests, "quest.score"
    met = {each: best for each in player.hand if (best := best_met(battle, seat, each))}
    if not met:
        battle.note("no-score", rule, seat, f"{player.name} completed no quest")
        return
    most = max(each.points for each in met.values())
    choices = {each: f"Score {quests[each].name}" for each in met if met[each].points == most}
    prompt = f"These quests are each worth {most}. Choose the one to score."
    quest = yield from battle.pick(seat, "score", rule, prompt, choices)
    _give_up(battle, seat, quest)
    player.scores += (Score(most, quest, met[quest].text, battle.state.round),)
    title = f"{player.name} scored {counted(most, 'point')} for {quests[quest].name}"
    battle.note("score", rule, seat, title, met[quest].text, quest=quest, points=most)


def discard(battle: Battle, seat: int) -> Flow[None]:
    player, quests, rule = battle.players[seat], battle.content.quests, "quest.discard"
    choices = {each: f"Discard {quests[each].name}" for each in player.hand}
    prompt = "You may discard one quest, and draw another next round."
    if quest := (
        yield from battle.pick(seat, "discard", rule, prompt, choices, decline="Keep all")
    ):
        _give_up(battle, seat, quest)
        player.discarded += (quest,)
        title = f"{player.name} discarded {quests[quest].name}"
        battle.note("discard", rule, seat, title, quest=quest)


def _give_up(battle: Battle, seat: int, quest: str) -> None:
    player = battle.players[seat]
    player.hand = tuple([each for each in player.hand if each != quest])
    player.owed += 1

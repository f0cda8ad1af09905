"""Offering and playing tactics cards."""

from collections.abc import Collection, Iterable

from wartable.engine.options import PASS, Option
from wartable.engine.requests import Flow, Interlude
from wartable.underhive.battle import Battle
from wartable.underhive.options import Play
from wartable.underhive.tactics.deck import unseen
from wartable.underhive.tactics.vocabulary import EFFECTS, Moment, Use, When
from wartable.underhive.words import refusal

_OCCASIONS = {
    When.GANG_SET_UP: "Your gang is set up.",
    When.ACTIVATING: "{fighter} is activating.",
    When.CHARGING: "{fighter} is charging.",
    When.BEFORE_MELEE_ROLLS: "{fighter} is about to roll to hit.",
    When.FALLING: "{fighter} is going Out of Action.",
    When.MELEE_KILL: "{fighter} has taken {enemy} Out of Action.",
    When.FIGHTER_LOST: "{enemy} has taken {fighter} Out of Action.",
    When.ENEMY_CHARGED: "{enemy} has charged.",
    When.ENEMY_SHOT: "{enemy} has fired.",
    When.ENEMY_ACTED: "{enemy} has made an action.",
}


def offer(battle: Battle, seat: int, when: When, moment: Moment | None = None) -> Interlude:
    """A passing chance to play cards. Whether there is one depends on public facts alone."""
    return _window(battle, seat, when, moment or Moment()) if _holds_cards(battle, seat) else ()


def _holds_cards(battle: Battle, seat: int) -> bool:
    return bool(battle.players[seat].hand) and not battle.rules.locks_tactics(battle, seat)


def _window(battle: Battle, seat: int, when: When, moment: Moment) -> Flow[None]:
    fighter, enemy = moment.fighter, moment.enemy
    occasion = _OCCASIONS[when].format(fighter=fighter and fighter.name, enemy=enemy and enemy.name)
    about = {"when": when.value, "fighter": fighter and fighter.id, "enemy": enemy and enemy.id}
    while battle.players[seat].hand:
        answer = yield battle.ask(
            seat,
            "tactic",
            "tactics.play",
            f"{occasion} You may play a tactics card.",
            lambda: [*playable(battle, seat, (when,), moment), PASS],
            check=refuse_card,
            about=about,
            decline=PASS,
            secret=True,
            window=True,
            plausible=lambda: plausible(battle, seat, (when,), moment),
        )
        if not isinstance(answer, Play):
            return
        yield from play(battle, seat, answer.card, moment)


def refuse_card(answer: Option) -> None:
    if isinstance(answer, Play):
        raise refusal("tactics.play", "That card is not in your hand, or this is not its moment.")


def playable(battle: Battle, seat: int, whens: Collection[When], moment: Moment) -> list[Play]:
    return _fitting(battle, seat, battle.players[seat].hand, whens, moment)


def plausible(battle: Battle, seat: int, whens: Collection[When], moment: Moment) -> bool:
    return bool(_fitting(battle, seat, unseen(battle, seat), whens, moment))


def _fitting(
    battle: Battle, seat: int, ids: Iterable[str], whens: Collection[When], moment: Moment
) -> list[Play]:
    cards = [card for each in ids if (card := battle.content.tactics[each]).when in whens]
    if not cards or not _holds_cards(battle, seat):
        return []
    return [
        Play(card.id, label=f"Play {card.name}")
        for card in cards
        if EFFECTS[card.effect].possible(Use(battle, seat, card, moment))
    ]


def play(battle: Battle, seat: int, id_: str, moment: Moment) -> Flow[None]:
    use = reveal(battle, seat, id_, moment)
    yield from EFFECTS[use.card.effect].apply(use)


def reveal(battle: Battle, seat: int, id_: str, moment: Moment) -> Use:
    """Show a card and discard it, short of doing what it says."""
    player, use = battle.players[seat], Use(battle, seat, battle.content.tactics[id_], moment)
    player.hand = tuple([each for each in player.hand if each != id_])
    player.played += (id_,)
    title = f"{player.name} play {use.card.name}"
    battle.note("tactic", use.rule, seat, title, use.card.text, reveals=True, card=id_)
    return use

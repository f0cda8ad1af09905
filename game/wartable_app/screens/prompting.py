"""What the prompt line and the foot of the log say while a game is played."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wartable.engine.words import capitalised
from wartable_app.screens.result import grounds, kit_verdict
from wartable_app.widgets import Words

if TYPE_CHECKING:
    from wartable_app.screens.table import TableScreen


def say(screen: TableScreen, what: str, words: Words) -> None:
    """`what` names the decision, such as "activation", if the table has."""
    decision, result = screen.game.decision, screen.game.result
    if decision is None:
        assert result is not None
        headline = kit_verdict(screen.kit, screen.game.view())
        screen.prompt.say(None, headline, grounds(headline, result))
        screen.log.wait_for(None, "")
        return
    if screen.match.roll:
        screen.prompt.say(decision.seat, "Pick the dice", decision.prompt)
        screen.log.wait_for(decision.seat, "Waiting for the dice")
        return
    if screen.match.round.seats:
        screen.prompt.say(None, screen.kit.window_question(decision), decision.prompt)
        screen.log.wait_for(None, "")
        return
    people, crowded = screen.arrangement.people, screen.arrangement.crowded
    if decision.window and people and not screen.match.asked and screen.prompt.children:
        return  # To say that a bot is asked would tell that it has something to play.
    seat = decision.seat
    name = screen.arrangement.seats[seat].name
    whose = "Your" if people == (seat,) else f"{name}’s"
    if screen.arrangement.scorekeeper:
        whose = f"{screen.game.sides[seat].name}:"
    title = f"{whose} {what or 'decision'}"
    if isinstance(words, str) and words.casefold().startswith(f"{what.casefold()}: "):
        words = words[len(what) + 2 :]
        words = capitalised(words)
    look = screen.app.keymap.key_for("table.look")
    if not screen.match.asked:
        title, words = screen.game.sides[seat].name, f"{name} is thinking…"
        words = "Paused." if screen.paused else words
    elif screen.match.must_look:
        words = f"When nobody else can see, press {look} to look at your {screen.kit.secrets}."
    elif screen.match.face_down and decision.secret and (decision.window or not crowded):
        hint = f" {look} shows your {screen.kit.secrets}."
        words = words + hint if isinstance(words, str) else [*words, hint]
    screen.prompt.say(seat, title, words)
    screen.log.wait_for(seat, title if screen.match.asked else f"Waiting for {name}")

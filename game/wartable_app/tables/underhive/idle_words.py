"""What the action bar says while it has no actions."""

import re

from wartable_app.tables.underhive.mode import Deciding, Mode

_MOST_LETTERS = 300
_EVERY_TURN = ("activate", "group")


def idle_words(mode: Mode) -> str:
    """Whatever the prompt line leaves unsaid: the question, or else the rule behind it."""
    state = mode.battle.state
    if isinstance(mode, Deciding) and mode.decision.kind not in _EVERY_TURN:
        if mode.instruction() is not None:
            return mode.decision.prompt
        rule = mode.host.app.reference.get(mode.decision.rule)
        if rule and (gist := _opening(rule.text)):
            return f"{rule.title}: {gist}"
    fit = mode.host.app.keymap.key_for("board.fit")
    moving = f"The wheel zooms, dragging pans, and {fit} shows the whole table."
    if state.round and not state.result and mode.host.shows_sight:
        return f"Point at any fighter to see what it sees. {moving}"
    return moving


def _opening(words: str) -> str:
    """As many whole sentences of the first paragraph as there is room for."""
    paragraph = " ".join(words.partition("\n\n")[0].split())
    ends = (each.end() for each in re.finditer(r"\.(?= |$)", paragraph))
    return paragraph[: max((each for each in ends if each <= _MOST_LETTERS), default=0)]

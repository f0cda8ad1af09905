"""Half-filled forms, which outlast a change of CP, an undo, and closing the app."""

from wartable.doubles.mission import tally
from wartable.doubles.state import State
from wartable.engine.requests import Decision
from wartable_app.tables.kit import Host

TAG = "scorekeeper-draft"


class Drafts:
    """The latest is kept with the game. Each answer goes by what it answers."""

    def __init__(self, host: Host) -> None:
        self._host = host
        stored = host.tags.get(TAG)
        self._answers = dict(stored) if isinstance(stored, dict) else {}

    def recall(self, state: State, decision: Decision) -> list[int]:
        answers = []
        for each in decision.about["questions"]:
            kept = self._answers.get(_key(state, decision, each))
            answers.append(
                kept if type(kept) is int and tally.possible(each, kept) else each.default
            )
        return answers

    def keep(self, state: State, decision: Decision, answers: list[int]) -> None:
        questions = decision.about["questions"]
        given = {_key(state, decision, q): e for q, e in zip(questions, answers, strict=True)}
        self._answers |= given
        self._host.tag(TAG, given)


def _key(state: State, decision: Decision, question: tally.Question) -> str:
    moment = state.round, state.turn, decision.about["ending"]
    about = question.topic, question.subject, question.team, *question.places
    return " ".join(map(str, (*moment, *about)))

"""Finds the mistakes in a well-formed card that would leave it silently doing nothing."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from wartable.errors import BadFile
from wartable.storage.entries import Entry
from wartable.storage.validation import did_you_mean, validate
from wartable.underworlds import raising
from wartable.underworlds.moments import When
from wartable.underworlds.parts import grammar, script
from wartable.underworlds.state import TOKENS

MOST_STEPS = 30
MOST_CHOICES = 4
HIGHEST_CARD_NUMBER = 9999

_ATTACK = ("attacker", "target")
_HARM = ("victim", "killer", *_ATTACK)
MOMENT_ROLES: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(When, ("actor",)),
    **dict.fromkeys((When.BEFORE_ATTACK_ROLL, When.AFTER_ATTACK_ROLL), _ATTACK),
    **dict.fromkeys((When.AFTER_DEFENCE_ROLL, When.AFTER_SUCCESS_STEP), _ATTACK),
    **dict.fromkeys((When.AFTER_DAMAGE_STEP, When.AFTER_OUT_OF_ACTION_STEP), _ATTACK),
    **dict.fromkeys((When.AFTER_DRIVE_BACK_STEP, When.AFTER_ATTACK), _ATTACK),
    **dict.fromkeys((When.BEFORE_CASTING_ROLL, When.AFTER_CASTING_ROLL), ("actor", "caster")),
    **dict.fromkeys((When.ROLL, When.CAST), ("actor", "caster", *_ATTACK)),
    **dict.fromkeys((When.TAKING_DAMAGE, When.DAMAGE_TAKEN, When.GOING_OUT), _HARM),
    **dict.fromkeys((When.AFTER_GAMBIT, When.PRIMACY), ()),
    **dict.fromkeys((When.ROUND_START, When.ROUND_END, When.GAME_END), ()),
    When.BEFORE_DAMAGE: _ATTACK,
    When.TRAP_SPRUNG: ("victim",),
    When.BEFORE_GOING_OUT: _HARM,
}

_PHRASE_KEYS = ("when", "do", "otherwise", "at_end", "gives", "who", "each", "by")
_ABILITY_KEYS = ("reactions", "triggers", "actions")
_IN_PLAY_KEYS = ("attacks", "modifiers", *_ABILITY_KEYS, "until", "at_end")
_STAYS = ("persist", "apply ")
_WORD = r"([^][(),\s]+)"
_NOT_ROLES = re.compile("did it|the target out|cannot be chosen")
_COUNTER_USES = (
    rf"\bwith {_WORD}(?= ?[],]| or )",
    rf"\bwith \d+\+ (?!upgrades){_WORD}(?= ?[],]| or )",
    rf"^remove {_WORD} from ",
    rf"\bspend {_WORD} to ",
    rf"\bthe counter is {_WORD}",
)
_PLACES: dict[str, Callable[[str], object]] = {
    'a step, which goes in "do"': script.step,
    'a condition, which goes in "when"': grammar.condition,
    'a modifier, which goes in "gives" among "modifiers"': grammar.change,
    "a test, which goes in square brackets": lambda text: grammar.selector(f"[{text}]"),
}


def built(type_: type, kind: str, entry: Entry, path: Path, known: Collection[str]) -> Any:
    """Raises BadFile. An incomplete entry with a new id may be a misspelt one of the `known`."""
    id_ = entry["id"]
    place = f'{kind} "{id_}"'
    try:
        return validate(type_, entry, path, place)
    except BadFile as fault:
        cause = explained(fault.cause)
        if id_ not in known and fault.place == place and cause.endswith("is missing"):
            cause += f" from this new {kind}{did_you_mean(id_, known)}"
        raise BadFile(path, cause, fault.place) from None


def explained(cause: str) -> str:
    """Says where a phrase belongs, if it was refused only for being in the wrong place."""
    if found := re.match(r'"(.*?)" is not a known ([^;]*)', cause):
        for place, compile_ in _PLACES.items():
            with suppress(ValueError):
                compile_(found[1])
                return f'"{found[1]}" is not a known {found[2]}: it is {place}'
    return cause


class Glossary:
    """The names that content has brought in, and which phrases may therefore use."""

    def __init__(self) -> None:
        self.fighters: set[str] = set()
        self.keywords: set[str] = set()
        self.card_keywords = {"ploy", "spell", "upgrade"}
        self.counters = {raising.COUNTER}
        self.attacks: set[str] = set()

    def learn(self, kind: str, entry: Entry) -> None:
        if kind == "fighter":
            self.fighters.add(entry["id"])
        words = self.keywords if kind == "fighter" else self.card_keywords
        words.update(entry.get("keywords", ()))
        self.counters.update(entry.get("counters", ()))
        for side in (entry, entry.get("inspired", {})):
            self.attacks.update(grammar.as_word(each["name"]) for each in side.get("attacks", ()))
        for phrase in _phrases(entry):
            self.keywords.update(re.findall(rf"(?:^|gains \( ?)keyword {_WORD}", phrase))
            given = re.findall(rf"^give \w+ {_WORD}$", phrase)
            self.counters.update(each for each in given if each not in TOKENS)

    def faults(self, entry: Entry) -> Iterator[str]:
        for word in entry.get("restricted", ()):
            if word not in self.fighters and word not in self.keywords:
                bearers = {*self.fighters, *self.keywords, "leader", "wizard"}
                yield from _unknown([word], bearers, "fighter or keyword")
        for phrase in _phrases(entry):
            yield from _unknown(re.findall(rf"\bnamed {_WORD}", phrase), self.fighters, "fighter")
            words = re.findall(rf"\bkeyword {_WORD}", phrase)
            known = self.card_keywords if "the card has" in phrase else self.keywords
            yield from _unknown(words, known, "keyword")
            words = re.findall(rf"\bwith \d+\+ {_WORD} upgrades", phrase)
            yield from _unknown(words, {"attack", *self.card_keywords}, "keyword")
            words = re.findall(rf"\b(?:the attack uses|using) {_WORD}", phrase)
            yield from _unknown(words, self.attacks, "attack")
            for use in _COUNTER_USES:
                yield from _unknown(re.findall(use, phrase), self.counters, "counter")
            if (given := re.fullmatch(r"give (\w+) (\w+)", phrase)) and given[2] in TOKENS:
                yield f'for a token, write "give {given[1]} a {given[2]} token"'


def _unknown(words: Iterable[str], known: set[str], what: str) -> Iterator[str]:
    for word in words:
        if word not in known:
            yield f'there is no {what} "{word}"{did_you_mean(word, sorted(known))}'


def faults(entry: Entry) -> Iterator[str]:
    """For a fighter or a card that has passed validation."""
    type_ = entry.get("type", "fighter")
    gambit = type_ in ("ploy", "spell")
    yield from _idle_parts(entry, type_, gambit)
    own = ["self"] if type_ in ("fighter", "upgrade") else []
    play: Entry = {key: entry[key] for key in ("on", "when", "cast", "do") if key in entry}
    if "chosen" in _picked(play):
        own.append("chosen")
    yield from _ability_faults(play, [], may_stay=True)
    yield from _ability_faults(entry.get("from_hand", {}), [])
    yield from _ability_faults({"do": entry.get("at_end", [])}, own)
    for side in (entry, entry.get("inspired", {})):
        for key in (*_ABILITY_KEYS, "goals", "inspire", "until"):
            for ability in side.get(key, ()):
                yield from _ability_faults(ability, own)
        for modifier in side.get("modifiers", ()):
            yield from _role_faults(modifier, [*own, "it", "actor", "caster", *_HARM])
            if not own and not modifier.get("who"):
                yield 'this card chooses no fighter, so its modifiers need "who"'


def _idle_parts(entry: Entry, type_: str, gambit: bool) -> Iterator[str]:
    stays = any(each.startswith(_STAYS) for each in _phrases(entry.get("do"), "do"))
    for key in (each for each in _IN_PLAY_KEYS if entry.get(each)):
        if type_ == "objective":
            yield f'an objective cannot have "{key}"'
        if gambit and not stays:
            yield f'"{key}" works only while the card is in play: add a step such as "persist"'
    if (type_ == "objective") != bool(entry.get("glory")):
        yield 'objectives, and only they, have "glory"'
    if type_ == "objective" and entry.get("restricted"):
        yield 'an objective cannot have "restricted"'
    if not 0 <= int(float(entry.get("number", 0))) <= HIGHEST_CARD_NUMBER:
        yield f"number must be from 0 to {HIGHEST_CARD_NUMBER}"
    for side in (entry, entry.get("inspired", {})):
        if any("on" in action for action in side.get("actions", ())):
            yield 'an action has no "on": put it among "reactions" or "triggers"'


def _ability_faults(ability: Entry, own: Sequence[str], may_stay: bool = False) -> Iterator[str]:
    steps = ability.get("do", [])
    roles = [*own, *MOMENT_ROLES.get(ability.get("on", ""), ()), *_picked(ability)]
    if ability.get("cast"):
        roles.append("caster")
    tables = [each for each in _steps(steps) if isinstance(each, dict)]
    if any("each" in table for table in tables):
        roles.append("it")
    yield from _role_faults(ability, roles)
    for phrase in _phrases(steps, "do"):
        if phrase.startswith(_STAYS) and not may_stay:
            yield f'"{phrase}" goes only in the "do" of a ploy or a spell'
    for table in tables:
        if "up_to" in table and ("each" not in table or int(float(table["up_to"])) < 1):
            yield '"up_to" goes with "each", and is at least 1'
    if sum(1 for _ in _steps(steps)) > MOST_STEPS:
        yield f"an ability has at most {MOST_STEPS} steps"
    elif _choices(steps) > MOST_CHOICES:
        yield f"an ability has at most {MOST_CHOICES} of choose, pick, either and each in a row"


def _role_faults(part: Entry, roles: Sequence[str]) -> Iterator[str]:
    for phrase in _phrases(part):
        for word in re.findall(_WORD, _NOT_ROLES.sub("", phrase)):
            if word in grammar.ROLES and word not in roles:
                known = ", ".join(dict.fromkeys(roles))
                hint = f"the roles here are {known}" if known else "choose or pick a fighter first"
                yield f'in "{phrase}", nobody is "{word}": {hint}'


def _picked(ability: Entry) -> list[str]:
    picks = [each for each in _steps(ability.get("do", [])) if _is_pick(each)]
    return ["chosen" if str(each).endswith("]") else str(each).split()[-1] for each in picks]


def _is_pick(step: object) -> bool:
    return isinstance(step, str) and step.startswith(("choose", "pick"))


def _branches(step: str | Entry) -> list[list[str | Entry]]:
    if isinstance(step, str):
        return []
    return [step.get("do", []), step.get("otherwise", []), *step.get("either", {}).values()]


def _steps(steps: list[str | Entry]) -> Iterator[str | Entry]:
    for step in steps:
        yield step
        for branch in _branches(step):
            yield from _steps(branch)


def _choices(steps: list[str | Entry]) -> int:
    """The most on any way through. Each multiplies the work of seeing if a card can be played."""
    return sum(
        _is_pick(step)
        if isinstance(step, str)
        else ("when" not in step) + max(map(_choices, _branches(step)))
        for step in steps
    )


def _phrases(value: object, key: str = "") -> Iterator[str]:
    if isinstance(value, str) and key in _PHRASE_KEYS:
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from _phrases(item, key)
    elif isinstance(value, dict):
        for name, item in value.items():
            yield from _phrases(item, "do" if key == "either" else name)

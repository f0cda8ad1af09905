"""Reads the text that the official app exports, and New Recruit's text forms."""

import re
import unicodedata
from itertools import count

from wartable.doubles.lists.sheets import plain
from wartable.storage.doubles.pasting.written import Mention, Written, WrittenUnit

LONGEST_LINE = 1000
MOST_LINES = 2000


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


_NUMBER = r"(\d{1,3}[,. ']\d{3}|\d{1,5})"
_COST = rf"[(\[]\+?{_NUMBER} ?(?:points?|pts?)\.?[)\]]"
_BULLET = _pattern(r"(?:[•◦○●▪■·‣∙]|[-*>](?= )|o(?= \d)) ?")
_UNIT = _pattern(rf"(?:(char ?\d+): ?)?(?:(\d{{1,3}}) ?[x×] )?([^:]+?) ?{_COST}(?: ?: ?(.*))?")
_COUNTED = _pattern(rf"(?:(\d{{1,3}}) ?[x×] )?(.+?)(?: ?{_COST})?")
_WITH = _pattern(r"(\d{1,3}) with (.+)")
_SIZE = _pattern(
    r"(?:battle size: ?)?(?:\d\. )?(combat patrol|incursion|strike force|onslaught)"
    rf"(?: ?[(\[]{_NUMBER}[^)\]]*[)\]])?"
)
_LIMITS = {"combat patrol": 500, "incursion": 1000, "strike force": 2000, "onslaught": 3000}
_TOTAL = _pattern(rf"(?:# ?\+\+ army roster \+\+|(.*?))(?: -)? ?{_COST}")
_FIELD = _pattern(r"(?:\+ ?)?([a-z][a-z /]{3,30}?) ?: ?(.*)")
_ENHANCEMENT = _pattern(r"enhancements? ?: ?(.+)")
_BORNE = _pattern(r"(?:& ?)?(.+?) \(on (.+)\)")
_PARTNER = _pattern(r"(?:leading|supporting|attached to|led by|supported by):? (.+)")
_PARTY = _pattern(r"attached units? \d+")
_SECTION = _pattern(
    r"(?:#+ .*|(?:attached units?|epic heroe?s?|characters?|battleline|dedicated transports?"
    r"|other datasheets?|allied units?|allies|infantry|vehicles?|monsters?|mounted|beasts?"
    rf"|swarms?|fortifications?|configuration)(?: ?{_COST})?:?)"
)
_NOISE = _pattern(
    r"[-+=_`~ ]*|```\w+|(?:exported|created) with .*|attached as ?:.*|show/hide options.*"
)
_IGNORED_FIELDS = {"numberofunits", "secondary", "playername", "teamname"}


def read(text: str) -> Written:
    """Raises ValueError."""
    lines = unicodedata.normalize(
        "NFKC", re.sub("[\u00ad\u200b\u2060\ufeff]", "", text)
    ).splitlines()
    lines = [each.expandtabs(4).rstrip() for each in lines if each.strip()]
    if len(lines) > MOST_LINES:
        raise ValueError(f"it has more than {MOST_LINES:,} lines")
    if long := next((each for each in lines if len(each) > LONGEST_LINE), ""):
        raise ValueError(f'the line "{long[:30]}…" has more than {LONGEST_LINE:,} characters')
    reader = _Reader()
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        reader.take(line, following)
    return reader.finished()


class _Reader:
    def __init__(self) -> None:
        self._list = Written()
        self._unit: WrittenUnit | None = None
        self._party: int | None = None
        self._parties = count()
        self._begun = False
        self._awards: list[tuple[str, str]] = []
        """From the summary: an enhancement, or "" for the Warlord, and whose it is."""

    def take(self, line: str, following: str) -> None:
        words, bullet = _bare(line)
        first, self._begun = not self._begun, self._begun or not _NOISE.fullmatch(words)
        if _NOISE.fullmatch(words):
            return
        if not self._list.units and self._heading(words, first and _is_title(words, following)):
            return
        if not bullet and (_PARTY.fullmatch(words) or _SECTION.fullmatch(words)):
            self._unit = None
            self._party = next(self._parties) if _PARTY.fullmatch(words) else None
        elif not (bullet and self._unit) and (found := _UNIT.fullmatch(words)):
            self._open(found)
        elif self._unit:
            self._detail(self._unit, words, _has_parts(line, following))
        elif self._list.units:
            self._list.strays.append(words)
        else:
            self._list.headings.append(words)

    def finished(self) -> Written:
        for award, owner in self._awards:
            tag, _, name = owner.rpartition(":")
            named = [each for each in self._list.units if plain(each.name) == plain(name)]
            named = [each for each in named if tag and plain(each.tag) == plain(tag)] or named
            if not named:
                self._list.strays.append(f"{award or 'Warlord'} (on {owner})")
            elif not award:
                named[0].warlord |= not any(each.warlord for each in self._list.units)
            elif not any(each.enhancements for each in named):
                named[0].enhancements.append(award)
        return self._list

    def _heading(self, words: str, title: bool) -> bool:
        """Whether it was one of the lines that stand before the units."""
        written = self._list
        if found := _SIZE.fullmatch(words):
            written.limit = _number(found[2]) or _LIMITS[found[1].lower()]
        elif (found := _TOTAL.fullmatch(words)) and (found[1] is None or title):
            *crumbs, name = (found[1] or "").split(" - ") if " - [" in words else [found[1]]
            written.name, written.points = written.name or name or "", _number(found[2])
            written.headings += [" - ".join(crumbs)] * bool(crumbs)
        elif words.startswith("&") and (found := _BORNE.fullmatch(words)):
            self._awards.append((found[1], found[2]))
        elif (found := _FIELD.fullmatch(words)) and not _UNIT.fullmatch(words):
            return self._field(plain(found[1]), found[2], words)
        else:
            return False
        return True

    def _field(self, key: str, value: str, words: str) -> bool:
        if key == "totalarmypoints":
            self._list.points = _number((re.findall(_NUMBER, value) or [None])[0])
        elif key == "pointslimit":
            self._list.limit = _number((re.findall(_NUMBER, value) or [None])[0])
        elif key == "listname":
            self._list.name = value
        elif key == "warlord":
            self._awards += [("", value)] * bool(plain(value))
        elif key.startswith("enhancement"):
            self._awards += [(found[1], found[2])] if (found := _BORNE.fullmatch(value)) else []
        elif key.startswith(("faction", "detachment", "forcedisposition", "disposition")):
            self._list.headings.append(value)
        elif key not in _IGNORED_FIELDS:
            self._list.headings.append(words)
        return True

    def _open(self, found: re.Match[str]) -> None:
        tag, size, name, points, gear = found.groups()
        self._unit = WrittenUnit(name, _number(points), _number(size), tag=tag or "")
        self._unit.party = self._party
        self._list.units.append(self._unit)
        self._inline(self._unit, gear or "")

    def _detail(self, unit: WrittenUnit, words: str, has_parts: bool) -> None:
        name, colon, gear = words.partition(":")
        if found := _ENHANCEMENT.fullmatch(words):
            unit.enhancements.append(re.sub(_COST, "", found[1], flags=re.IGNORECASE).strip())
        elif found := _PARTNER.fullmatch(words):
            unit.partners += [re.sub(r"\[\d+\]", "", each) for each in _split(found[1])]
        elif _WITH.fullmatch(words):
            self._inline(unit, words)
        elif (colon or has_parts) and (found := _COUNTED.fullmatch(name.strip())):
            if colon and not found[1] and not has_parts and not _WITH.match(gear.strip()):
                unit.mentions.append(Mention(words))
                return
            unit.mentions.append(Mention(found[2], _number(found[1]), models=True))
            self._inline(unit, gear)
        else:
            self._item(unit, words)

    def _inline(self, unit: WrittenUnit, gear: str) -> None:
        """After "3 with", numbers are for each of those three models."""
        models = None
        for words in _split(gear):
            if found := _WITH.fullmatch(words):
                models, words = int(found[1]), found[2]
                unit.mentions.append(Mention("", models, models=True))
            self._item(unit, words, models)

    def _item(self, unit: WrittenUnit, words: str, models: int | None = None) -> None:
        found = _COUNTED.fullmatch(words)
        assert found
        number, name, cost = _number(found[1]), found[2], found[3]
        if plain(name) == "warlord":
            unit.warlord = True
        elif labelled := _ENHANCEMENT.fullmatch(name):
            unit.enhancements.append(labelled[1])
        elif cost and not number:
            unit.enhancements.append(name)
        else:
            unit.mentions.append(Mention(name, (number or 1) * models if models else number))


def _bare(line: str) -> tuple[str, str]:
    """Its words, and its bullet."""
    words = " ".join(line.replace("**", "").split())
    found = _BULLET.match(words)
    return (words[found.end() :], found[0].strip()) if found else (words, "")


def _is_title(words: str, following: str) -> bool:
    """A title looks like a unit, but a heading follows it."""
    found, (after, bullet) = _UNIT.fullmatch(words), _bare(following)
    if found and (found[1] or found[2]):
        return False
    detail = bullet or not after or re.match(r"\d+ ?(x|with) ", after) or _UNIT.fullmatch(after)
    return not detail or bool(_SIZE.fullmatch(after)) or after.startswith("#")


def _has_parts(line: str, following: str) -> bool:
    """Whether the next line is a bullet beneath this one."""
    ours, theirs = _bare(line)[1], _bare(following)[1]
    indents = [len(each) - len(each.lstrip()) for each in (line, following)]
    return bool(ours and theirs) and (indents[1] > indents[0] or (theirs in "◦○" and ours == "•"))


def _split(words: str) -> list[str]:
    """At commas, but not those in brackets."""
    parts = re.findall(r"(?:[^,(]|\([^()]*\)|\()+", words)
    return [each.strip() for each in parts if each.strip()]


def _number(written: str | None) -> int | None:
    return int(re.sub(r"\D", "", written)) if written else None

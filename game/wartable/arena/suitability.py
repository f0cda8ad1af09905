"""Which cards are of use to a fighter that fights alone, judged from their phrases.

A card is of use if any one of its parts is: its steps, an attack, a modifier or an ability.
"""

import re
from collections.abc import Iterator, Sequence

from wartable.arena.content import Catalogue, entering
from wartable.arena.state import State
from wartable.underworlds import power
from wartable.underworlds.characteristics import has, has_keyword, wizard_level
from wartable.underworlds.clauses import Ability, Modifier
from wartable.underworlds.content import Card
from wartable.underworlds.state import Player

_FRIENDLY = r"\[friendly,(?:[^]]*,)? "
_A_FRIEND = re.compile(
    rf"{_FRIENDLY}(not (self|chosen|other|target|attacker|actor|victim)\b"
    r"|adjacent to (self|chosen|other)\b|out of action)"
    r"|\b[2-9]\+ \[friendly|^raise \["
)
_MAGIC = re.compile(rf"no backlash|attack is a spell|casting roll|(self is \[|{_FRIENDLY})wizard")
_RANGE = re.compile(r"attack has range (\d+)(?: to (\d+)|(\+))?$")
_DEFENDING = re.compile(r"target is \[(self|friendly)|attacker is \[enemy")


def why_unsuited(content: Catalogue, fighter: str, card: str) -> str:
    """Why a legal card would be wasted on this fighter, or "" if it would not."""
    return Entrant(content, fighter).why_unsuited(content.cards[card])


class Entrant:
    """A fighter as it enters the Arena, to try cards against."""

    def __init__(self, content: Catalogue, fighter: str) -> None:
        self.card = content.fighters[fighter]
        self.fighter = entering(self.card, 0, self.card.name)
        state = State([Player("", "")], [self.fighter], board=next(iter(content.boards)))
        self.battle = content.battle(state, [])

    def why_unsuited(self, card: Card) -> str:
        name = self.card.name
        if not power.can_bear(self.battle, self.fighter, card):
            return f"{name} can’t {'use' if card.gambit else 'be given'} it."
        if card.cast and not wizard_level(self.battle, self.fighter):
            return f"{name} is not a wizard."
        lacks = [self._lack(phrases) for phrases in _parts(card)]
        return lacks[0] if lacks and all(lacks) else ""

    def _lack(self, phrases: Sequence[str]) -> str:
        """The first thing that one part of a card needs, and this fighter has not."""
        attacking = not any(map(_DEFENDING.search, phrases))
        return next((why for each in phrases for why in self._lacks(each, attacking)), "")

    def _lacks(self, phrase: str, attacking: bool) -> Iterator[str]:
        battle, fighter, card = self.battle, self.fighter, self.card
        named = re.findall(rf"{_FRIENDLY}named ([^],]+)", phrase)
        if _A_FRIEND.search(phrase) or set(named) - {card.id, card.becomes}:
            yield "It needs another friendly fighter."
        if re.search(rf"{_FRIENDLY}leader", phrase) and not card.leader:
            yield f"{card.name} is not a leader."
        for keyword in re.findall(rf"{_FRIENDLY}keyword ([^],\s]+)[],]", phrase):
            if not has_keyword(battle, fighter, keyword):
                yield f"{card.name} is not a {keyword.capitalize()}."
        if _MAGIC.search(phrase) and not wizard_level(battle, fighter):
            yield f"{card.name} is not a wizard."
        if phrase.startswith("inspire "):
            yield "Fighters enter the Arena Inspired, if they ever can be."
        if "objective card" in phrase:
            yield "The Arena has no objective cards."
        if "combo" in phrase and has(battle, fighter, "cannot take attack upgrades"):
            yield f"{card.name} can’t be given a Combo attack."
        if attacking and (found := _RANGE.search(phrase)) and not phrase.startswith("not "):
            least, most = int(found[1]), found[2] or found[1]
            ranges = [weapon.range for weapon in battle.abilities.weapons[fighter.id]]
            if not any(least <= each and (found[3] or each <= int(most)) for each in ranges):
                yield f"{card.name} has no attack of its own with that Range."


def _parts(card: Card) -> Iterator[Sequence[str]]:
    """For each, the phrases that it cannot do without. A keyword or a drawback is no such part."""
    held = [
        *([] for _ in card.attacks),
        *(
            [*each.when, each.who, each.gives]
            for each in card.modifiers
            if not each.gives.startswith("keyword ") and (each.who or not _is_drawback(each))
        ),
        *map(_needed, (*card.reactions, *card.triggers, *card.actions)),
    ]
    played = _needed(card.play) if card.gambit else []
    return ([*played, *each] for each in held or [[]])


def _is_drawback(modifier: Modifier) -> bool:
    return modifier.gives.startswith("-") and "damage taken" not in modifier.gives


def _needed(ability: Ability) -> list[str]:
    return [*ability.when, *(step for step in ability.do if isinstance(step, str))]

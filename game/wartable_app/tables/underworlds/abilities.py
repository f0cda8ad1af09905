"""What an action or a reaction does, in the words of the card that gives it."""

import re

from wartable.engine.options import Option
from wartable.engine.requests import Decision
from wartable.engine.words import capitalised
from wartable.underworlds.battle import Battle
from wartable.underworlds.content import Catalogue
from wartable.underworlds.moments import When
from wartable.underworlds.options import Use

_OPENING = re.compile(r"(?=\b(?:Action|Reaction), )")


def ability_text(content: Catalogue, card: str, name: str) -> str:
    """Of a fighter's card, only what follows the ability's name or timing, if that can be told."""
    if card in content.cards:
        return content.cards[card].text
    whole = content.fighters[card].text if card in content.fighters else ""
    passages = [each.strip() for each in _OPENING.split(whole)[1:]]
    named = [each for each in passages if name and name in each.partition(":")[0]]
    reactions = [each for each in passages if each.startswith("Reaction")]
    found = named or reactions or passages
    if len(found) != 1:
        return whole
    effect = found[0].partition(": ")[2] or found[0]
    return capitalised(effect)


def action_texts(battle: Battle, fighter: str | None) -> dict[str, str]:
    """For each action that cards give the fighter."""
    return {
        ability.name: ability_text(battle.content, source.card, ability.name)
        for ability, source in battle.abilities.actions.get(fighter or "", ())
    }


def recurring(decision: Decision, content: Catalogue) -> list[Option]:
    """The reactions on offer that come up after an activation, whatever was done in it."""

    def recurs(use: Use) -> bool:
        card = content.cards.get(use.card) or content.fighters.get(use.card)
        reactions = card.reactions if card else ()
        return any(e.name == use.name and e.on is When.AFTER_ACTIVATION for e in reactions)

    options = decision.options if decision.kind == "reaction" else ()
    return [each for each in options if isinstance(each, Use) and recurs(each)]

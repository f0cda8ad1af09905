"""An index of the abilities that are in effect, by what they change or wait for."""

from collections import defaultdict
from typing import TYPE_CHECKING

from wartable.underworlds.moments import When
from wartable.underworlds.parts.scope import Source
from wartable.underworlds.state import Fighter, InPlay, Lasts

if TYPE_CHECKING:
    from wartable.underworlds.battle import Battle
    from wartable.underworlds.clauses import Ability, Goal, Modifier
    from wartable.underworlds.content import FighterCard, Printed, Weapon


class Abilities:
    """Those of survivors, their upgrades and face-up gambits, oldest first."""

    def __init__(self, battle: "Battle") -> None:
        self.profiles: dict[str, FighterCard] = {}
        self.weapons: dict[str, tuple[Weapon, ...]] = {}
        self.actions: defaultdict[str, list[tuple[Ability, Source]]] = defaultdict(list)
        self.modifiers: defaultdict[str, list[tuple[Modifier, Source]]] = defaultdict(list)
        self.reactions: defaultdict[When | None, list[tuple[Ability, Source]]] = defaultdict(list)
        self.seats_reacting: set[tuple[When | None, int]] = set()
        self.triggers: defaultdict[When | None, list[tuple[Ability, Source]]] = defaultdict(list)
        self.inspires: defaultdict[When | None, list[tuple[Goal, Source]]] = defaultdict(list)
        self.endings: defaultdict[When | None, list[tuple[Goal, InPlay]]] = defaultdict(list)
        for fighter in battle.fighters:
            self._add_fighter(fighter, battle.content.fighters[fighter.card])
        for entry in battle.state.in_play:
            source = battle.source(entry)
            if entry.lasts is Lasts.NEXT_ACTIVATION or (source.bearer and source.bearer.out):
                continue
            card = battle.content.cards[entry.card]
            self._add(card, source)
            if holder := source.bearer or source.chosen:
                self.weapons[holder.id] += card.attacks
            for goal in card.until:
                self.endings[goal.on].append((goal, entry))
        for other, source in battle.other_cards():
            self._add(other, source)
        self.surges = battle.content.surges
        self.answered = battle.content.cues.union(self.reactions)
        """The moments at which somebody may have a reaction."""
        self.awaited = self.answered.union(self.surges, self.triggers, self.inspires, self.endings)
        """Those that any card could care about."""

    def _add_fighter(self, fighter: Fighter, card: "FighterCard") -> None:
        profile = self.profiles[fighter.id] = card.back if fighter.inspired else card
        self.weapons[fighter.id] = profile.attacks
        if fighter.out or not (profile.has_abilities or (card.inspire and not fighter.inspired)):
            return
        source = Source(fighter.seat, card.id, fighter.name, fighter)
        if profile.has_abilities:
            self._add(profile, source)
        if not fighter.inspired:
            for goal in card.inspire:
                self.inspires[goal.on].append((goal, source))

    def _add(self, card: "Printed", source: Source) -> None:
        for modifier in card.modifiers:
            self.modifiers[modifier.change.stat].append((modifier, source))
        for ability in card.reactions:
            self.reactions[ability.on].append((ability, source))
            self.seats_reacting.add((ability.on, source.seat))
        for ability in card.triggers:
            self.triggers[ability.on].append((ability, source))
        if card.actions and (holder := source.bearer or source.chosen):
            self.actions[holder.id] += [(ability, source) for ability in card.actions]

"""The card that gives an attack's odds before the click."""

from collections.abc import Callable
from functools import partial

from pygame import Surface

from wartable.underworlds import preview
from wartable.underworlds.battle import Battle
from wartable.underworlds.preview import Note, Odds
from wartable.underworlds.sheets import fighter_sheet
from wartable_app.art import marks, palette, panels, text
from wartable_app.jobs import Job
from wartable_app.tables.parts import chance_bar
from wartable_app.tables.underworlds.mode import Aim
from wartable_app.widgets import (
    Button,
    Column,
    Divider,
    Flow,
    Icon,
    Image,
    Label,
    Panel,
    Row,
    RuleLink,
    Scroll,
    Size,
    Text,
    Widget,
)

_REST_SECONDS = 0.06
_LOOK = panels.Look("#17181E", palette.GOLD, shadow=16)


def _pips_width(wounds: int) -> int:
    return 10 * wounds + 8 if wounds <= marks.MOST_PIPS else 48


def _pips(left: int, wounds: int, size: Size) -> Surface:
    return marks.wound_pips(left, wounds, size[0] * 16 // _pips_width(wounds), False)


def _note(note: Note) -> Widget:
    icon, colour = ("plus", palette.GOLD) if note.helps else ("minus", palette.DANGER_TEXT)
    caveat = text.Run(" (not in the odds)" * (not note.counted), text.SMALL)
    words = Text([note.text, caveat], text.SMALL.coloured(palette.TEXT), grow=1)
    return Row(Icon(icon, 12, colour), words, RuleLink(note.rule, "Rule"), gap=6)


class OddsCard(Panel):
    """Shows the dice at once, and the chances when they have been worked out."""

    def __init__(self, pick_weapon: Callable[[str], object]) -> None:
        super().__init__(look=_LOOK, width=272, padding=12, name="odds", visible=False, cached=True)
        self._pick_weapon = pick_weapon
        self._battle: Battle | None = None
        self.aim: Aim | None = None
        self._known: dict[Aim, Odds] = {}
        self._job: Job[Odds] | None = None
        self._rested = 0.0
        self._with_odds = True

    def show(self, battle: Battle, aim: Aim | None, with_odds: bool) -> None:
        """Without the odds it gives only the weapons and their dice."""
        self._with_odds = with_odds
        if battle is not self._battle:
            if self._job:
                self._job.cancel()
            self._battle, self._known, self._job = battle, {}, None
        elif aim == self.aim:
            return
        self.aim, self.visible = aim, aim is not None
        self._fill()

    def _fill(self) -> None:
        battle, aim = self._battle, self.aim
        if battle is None or aim is None:
            self.set()
            return
        odds = self._known.get(aim)
        if odds is None and self._with_odds:
            self._rested = 0
            self.animate()
        self.set(Scroll(Column(*self._parts(battle, aim, odds), gap=6)))

    def tick(self, dt: float) -> bool:
        """The work waits a little, or it would slow a pointer that is only passing."""
        battle, aim = self._battle, self.aim
        if battle is None or aim is None or aim in self._known or self._job:
            return False
        self._rested += dt
        if self._rested < _REST_SECONDS:
            return True
        own = battle.content.battle(battle.state.copy(), [])
        work = partial(preview.odds, own, aim.fighter, aim.strike, aim.charge_to, aim.harm)
        self._job = self.app.background(work, partial(self._worked_out, aim))
        return False

    def _worked_out(self, aim: Aim, odds: Odds) -> None:
        self._known[aim], self._job = odds, None
        if self.showing:
            self._fill()

    @property
    def _way(self) -> str:
        keyed = self.showing and self.screen.focus.ring_shows
        return self.app.keymap.key_for("underworlds.pick") if keyed else "Click"

    def _parts(self, battle: Battle, aim: Aim, odds: Odds | None) -> list[Widget | None]:
        matchup = preview.matchup(battle, aim.fighter, aim.strike, aim.charge_to, aim.harm)
        target, weapon = battle.fighter[aim.strike.target], matchup.weapon
        name = text.Run(target.name, text.Style(18, palette.side(target.seat), "display"))
        verb, wounds = "Charge " if aim.route else "Attack ", fighter_sheet(battle, target).wounds
        saves = " or ".join(map(str.title, matchup.defence_symbols)) or "(no Block or Dodge)"
        dice = f"{weapon.dice} {weapon.symbol.title()} against {matchup.defence} {saves}"
        notes = [*matchup.notes, *aim.stakes]
        if "Scything" in weapon.keywords:
            notes.append(
                Note("Scything: each adjacent enemy", "underworlds.keyword.scything", True)
            )
        if aim.harm:
            words = f"Takes {aim.harm} damage on the way"
            notes.insert(0, Note(words, "underworlds.hex.lethal-entry", False))
        surges = odds.surges.items() if odds else ()
        cards, gold = battle.content.cards, palette.GOLD
        chances = [
            chance_bar("Hit", f"{weapon.damage} damage", odds.hit if odds else None, gold),
            chance_bar(
                "Drive back", "on a draw", odds.drive_back if odds else None, palette.SILVER
            ),
            chance_bar(
                "Takes out", f"+{matchup.bounty} glory", odds.takes_out if odds else None, gold
            ),
            *(chance_bar("Scores", cards[card].name, chance, gold) for card, chance in surges),
            Column(*map(_note, notes), gap=3, padding=(0, 4, 0, 0)) if notes else None,
        ]
        return [
            Row(
                Text([verb, name], text.Style(18, face="display"), grow=1),
                Image(partial(_pips, wounds - target.wounds, wounds), width=_pips_width(wounds)),
            ),
            self._weapons(aim),
            Text(dice if len(aim.weapons) > 1 else f"{weapon.name}: {dice}", text.NOTE),
            *(chances if self._with_odds else [Text(f"{weapon.damage} damage", text.NOTE)]),
            Divider(),
            Row(
                Label(f"{self._way} to roll", text.Style(14, face="semibold"), grow=1),
                RuleLink("underworlds.combat.hit"),
            ),
        ]

    def _weapons(self, aim: Aim) -> Widget | None:
        """The key goes with the next weapon in turn."""
        if len(aim.weapons) < 2:
            return None
        following = aim.weapons[(aim.weapons.index(aim.strike.weapon) + 1) % len(aim.weapons)]
        buttons = (
            Button(
                each,
                partial(self._pick_weapon, each),
                kind="primary" if each == aim.strike.weapon else "plain",
                action="underworlds.weapon" if each == following else None,
                name=f"weapon:{each}",
                size=14,
                height=28,
            )
            for each in aim.weapons
        )
        return Flow(*buttons, gap=5)

"""The card that gives an attack's terms and odds before the click."""

from collections.abc import Callable, Iterable, Sequence
from math import prod

from wartable.engine.words import counted, inches, signed
from wartable.errors import IllegalChoice
from wartable.underhive import armoury, characteristics, strikes
from wartable.underhive.aiming import Stance
from wartable.underhive.armoury import Wielded
from wartable.underhive.battle import Battle
from wartable.underhive.forecast import (
    Fate,
    ShotForecast,
    charge_forecast,
    shot_forecast,
    strike_forecast,
)
from wartable.underhive.hooks import NO_SAVE, Aim
from wartable.underhive.measuring import Target, name_of
from wartable.underhive.options import Shoot, Strike
from wartable.underhive.scenarios.noise import chance_heard
from wartable.underhive.state import Fighter
from wartable.underhive.strikes import Bout
from wartable.underhive.targeting import target_named
from wartable.underhive.words import Modifier, cite
from wartable_app.art import palette, panels, text
from wartable_app.art.palette import Colour
from wartable_app.tables.parts import FadingScroll, Term, chance_bar, percent
from wartable_app.tables.pieces import die_image
from wartable_app.tables.underhive.panels import figures
from wartable_app.widgets import (
    Column,
    Divider,
    Icon,
    Label,
    Panel,
    Row,
    RuleLink,
    Spacer,
    Text,
    Widget,
)

Parts = list[Widget | None]

_LOOK = panels.Look("#17181E", palette.GOLD, shadow=16)
_NEED = panels.Look("#2B2416", palette.GOLD_EDGE, radius=6)
_HEADING = text.Style(19, face="display")
_TERM = text.Style(15)
_MOST_NOTES = 3
_BY_DISTANCE = frozenset(
    {"shooting.accuracy", "shooting.prone-target", "attachment.las-projector", "trap.shooting"}
)
"""The modifiers that would tell which range band a target is in."""


def _heading(battle: Battle, verb: str, target: Target | None, facts: str) -> Widget:
    words: list[str | text.Run] = [verb]
    token = None
    if isinstance(target, Fighter):
        words += [" ", text.Run(target.name, _HEADING.coloured(palette.side(target.seat)))]
        token = figures.portrait(figures.figure_of(battle, target), 42)
    elif target:
        words.append(f" {name_of(target)}")
    title = Column(Label(words, _HEADING, may_shorten=True), Text(facts, text.SMALL), grow=1)
    return Column(Row(title, token, gap=4, align="centre"), Divider(), gap=5)


def _term(title: str, rule: str, value: str, colour: Colour = palette.TEXT) -> Widget:
    name = Term(title, cite(rule), _TERM)
    name.grow = 1
    return Row(name, Label(value, text.Style(15, colour, "bold")), gap=6)


def _modifiers(changes: Iterable[Modifier]) -> list[Widget]:
    return [
        _term(title, rule, signed(amount), palette.GREEN if amount > 0 else palette.DANGER_TEXT)
        for amount, title, rule in changes
        if amount
    ]


def _needs(words: str, figure: str, faces: Iterable[int] = ()) -> Widget:
    dice = Row(*(die_image("d6", face, "success", 25) for face in faces), gap=1, align="centre")
    line = Row(
        Label(words, text.Style(15, face="semibold"), may_shorten=True),
        Label(figure, text.STAT.coloured(palette.GOLD), grow=1, min_width=24),
        dice,
        gap=6,
    )
    return Panel(line, look=_NEED, padding=(8, 3), name="needs")


def _hits_on(aim: Aim, words: str) -> Widget:
    if aim.need > 6:
        return _needs("A 6, then", f"{aim.skill}+", (6,))
    return _needs(words, f"{aim.need}+", range(aim.need, 7))


def _note(icon: str, words: str, colour: Colour = palette.MUTED) -> Widget:
    mark = Icon(icon, 15, colour, anchor="top", height=20)
    return Row(mark, Text(words, text.SMALL.coloured(colour), grow=1), gap=7)


def _foot(words: str, rule: str) -> Widget:
    line = Row(Label(words, text.Style(14, face="semibold"), grow=1), RuleLink(cite(rule)))
    return Column(Divider(), line, gap=4)


def _unmeasured(words: str) -> Widget:
    return _note("ruler", f"{words} By the book, nothing is measured until you declare.")


def _names(battle: Battle, ids: Sequence[str]) -> str:
    return ", ".join(battle.fighter[each].name for each in ids)


def _bars(fate: Fate, target: Target) -> Parts:
    gold = palette.GOLD
    if not isinstance(target, Fighter):
        dents = [("Damage", fate.wounded)] * (fate.wounded > fate.out)
        chances = [("Hit", fate.hit), *dents, ("Destroy", fate.out)]
        return [chance_bar(name, "", chance, gold) for name, chance in chances]
    rows = (
        ("Pin", "any hit", fate.pinned) if fate.pinned else ("Hit", "", fate.hit),
        ("Wound", "and not saved", fate.wounded),
        ("Injure", "in any way", fate.injured),
        ("Down", f"{percent(fate.out)} Out of Action", fate.down),
        ("Blind", "", fate.blinded),
        ("Set alight", "", fate.burning),
        ("Break", "", fate.broken),
    )
    bars = [chance_bar(*row, gold) for number, row in enumerate(rows) if row[2] or not number]
    return [Column(*bars, gap=2)]


def _wounding(forecast: ShotForecast) -> Widget | None:
    if not forecast.wound_need:
        return None
    strength = f"S{forecast.strength} against " * bool(forecast.strength)
    save = f"Save {forecast.save_need}+" if forecast.save_need < NO_SAVE else "No save"
    wound = f"{strength}T{forecast.toughness}: {forecast.wound_need}+"
    rule = "hit.wound-table" if forecast.strength else "trait.gas"
    return Row(Term(wound, cite(rule)), Spacer(), Term(save, cite("hit.save")))


def _caught(battle: Battle, fighter: Fighter, forecast: ShotForecast) -> Parts:
    """Each fighter's chance of the worst that it can suffer, and a sabotage target's of damage."""
    rows: Parts = []
    for id_, fate in forecast.fates.items():
        caught = battle.fighter[id_]
        friend = caught.seat == fighter.seat
        effects = (
            *(("Broken", fate.broken), ("blinded", fate.blinded)),
            *(("injured", fate.injured), ("wounded", fate.wounded)),
        )
        effect, chance = next((each for each in effects if each[1]), ("hit", fate.hit))
        colour = palette.DANGER_TEXT if friend else palette.GOLD
        rows.append(chance_bar(caught.name, "yours, " * friend + effect, chance, colour))
    for fate in forecast.wreckage.values():
        rows.append(chance_bar("The target", "damaged", fate.wounded, palette.GOLD))
    return rows or [_note("information-outline", "Nobody is under it.")]


def _hit_roll(battle: Battle, forecast: ShotForecast, stance: Stance) -> Parts:
    if not forecast.aims:
        return [_needs("Hits all under it", "")]
    if stance.through:
        return [_hits_on(forecast.aims[0], "Hits on")]
    aim, measured = forecast.aims[0], battle.state.open_measuring
    changes = [each for rule, each in aim.modifiers.items() if measured or rule not in _BY_DISTANCE]
    terms = [_term("Ballistic Skill", "shooting.hit-roll", f"{aim.skill}+"), *_modifiers(changes)]
    parts: Parts = [Column(*terms)]
    for number, each in enumerate(forecast.aims if measured else ()):
        if not each.in_range:
            words = f"Out of range for the {each.weapon.name}: the shot would be wasted."
            parts.append(_note("alert", words, palette.DANGER_TEXT))
        elif not number:
            parts.append(_hits_on(each, "Hits on"))
        else:
            need = f"{each.need}+" if each.need <= 6 else f"6, then {each.skill}+"
            parts.append(_term(each.weapon.weapon.name, "shooting.twin-guns", need, palette.GOLD))
    return parts


def _risks(battle: Battle, fighter: Fighter, forecast: ShotForecast, weapon: Wielded) -> Parts:
    parts: Parts = []
    if forecast.priority is not None:
        words = f"Target Priority: {percent(forecast.priority)} to pass"
        closest = _names(battle, forecast.closest)
        parts.append(_note("alert", f"{words}, or it shoots {closest}.", palette.GOLD))
    if forecast.at_risk and any(each.in_range for each in forecast.aims):
        friendly = any(battle.fighter[each].seat == fighter.seat for each in forecast.at_risk)
        words = f"A miss may stray into {_names(battle, forecast.at_risk)}."
        parts.append(_note("alert", words, palette.DANGER_TEXT if friendly else palette.MUTED))
    if weapon.lobbed:
        parts.append(_note("arrow-all", "A miss scatters D6″."))
    if forecast.runs_dry >= 0.1:
        parts.append(_note("ammunition", f"{percent(forecast.runs_dry)} to run Out of Ammo."))
    return parts


def _aiming_tip(
    battle: Battle, fighter: Fighter, shot: Shoot, stance: Stance, forecast: ShotForecast
) -> Widget | None:
    activation = battle.state.activation
    time_to_aim = activation and activation.fighter == fighter.id and activation.left > 1
    if (
        not time_to_aim
        or stance.aim
        or stance.action != "shoot"
        or stance.only
        or not forecast.aims
    ):
        return None
    if not forecast.aims[0].in_range or forecast.aims[0].weapon.has("unwieldy"):
        return None
    aimed = shot_forecast(battle, fighter, shot, stance._replace(aim=1))
    need = aimed.aims[0].need
    if need > 6 or need >= forecast.aims[0].need:
        return None
    odds = f" ({percent(aimed.fates[shot.target].hit)})" if shot.target in aimed.fates else ""
    return _note("lightbulb", f"Aim first to hit on {need}+{odds}.", palette.LINK)


def _shot(battle: Battle, fighter: Fighter, shot: Shoot, stance: Stance) -> Parts:
    forecast = shot_forecast(battle, fighter, shot, stance)
    weapons = [
        each for gun in (shot.gun, shot.second) if (each := armoury.wielded(battle, fighter, gun))
    ]
    weapon, target = weapons[0], target_named(battle, shot.target)
    measured = battle.state.open_measuring
    facts = [" and ".join(each.name for each in weapons).capitalize()]
    if measured and forecast.aims and not stance.through:
        facts.append(inches(forecast.aims[0].distance))
    verb = "Shoot" if target else "Throw" if weapon.has("grenade") else "Fire"
    parts: Parts = [_heading(battle, verb, target, ", ".join(facts))]
    if heard := 1 - prod(1 - chance_heard(battle, fighter, each) for each in weapons):
        words = f"{percent(heard)} to be heard, which raises the alarm and ends the round."
        parts.append(_note("alert", words, palette.DANGER_TEXT))
    parts += _hit_roll(battle, forecast, stance)
    parts.append(_wounding(forecast) if target else None)
    if not measured:
        return [*parts, _unmeasured("Range may change the roll.")]
    if target is None or weapon.area:
        parts += _caught(battle, fighter, forecast) if not weapon.has("smoke") else []
    elif any(each.in_range for each in forecast.aims):
        parts += _bars(forecast.fates[target.id], target)
    notes = _risks(battle, fighter, forecast, weapon)
    if len(notes) < _MOST_NOTES:
        notes.append(_aiming_tip(battle, fighter, shot, stance, forecast))
    return [*parts, Column(*notes, gap=2)]


def _charge(battle: Battle, fighter: Fighter, enemy: Fighter) -> Parts:
    move = characteristics.move(battle, fighter)
    heading = _heading(battle, "Charge", enemy, f"Move {inches(move)} + D3″")
    if not battle.state.open_measuring:
        return [heading, _unmeasured("A charge that falls short still moves.")]
    forecast = charge_forecast(battle, fighter, enemy)
    if forecast.distance is None:
        return [heading, _note("alert", "Far out of reach: it falls short.", palette.DANGER_TEXT)]
    distance = _term("Distance to contact", "action.charge", inches(forecast.distance))
    if not forecast.chance:
        return [heading, distance, _note("alert", "Too far: it falls short.", palette.DANGER_TEXT)]
    return [
        heading,
        distance,
        chance_bar("Gets there", "", forecast.chance, palette.side(fighter.seat)),
        Label("Then, with its best weapons:", text.SMALL),
        *_bars(forecast.fate, enemy),
    ]


def _strike(battle: Battle, fighter: Fighter, strike: Strike, bout: Bout) -> Parts:
    forecast = strike_forecast(battle, fighter, strike, bout)
    id_, fate = next(iter(forecast.fates.items()))
    target = target_named(battle, id_)
    assert target is not None
    terms = strikes.dice_terms(battle, fighter, bout, strikes.weapons_of(battle, fighter, strike))
    dice = counted(sum(each.dice for each in forecast.dice), "die", "dice")
    extras = [f"{each.title.lower()} {signed(each.amount)}" for each in terms[1:]]
    dice += f" ({', '.join(extras)})" * bool(extras)
    skill = f"{battle.card(fighter).profile.weapon_skill}+"
    changes = dict.fromkeys(change for each in forecast.dice for change in each.modifiers)
    parts: Parts = [
        _heading(battle, "Strike" if bout.reaction else "Fight", target, dice),
        Column(_term("Weapon Skill", "melee.hit-roll", skill), *_modifiers(changes)),
    ]
    for each in forecast.dice:
        need = "–" if each.need >= strikes.CANNOT_HIT else f"{each.need}+" if each.need else "Sure"
        parts.append(_needs(f"{each.weapon.capitalize()} ×{each.dice}", need))
    return [*parts, *(_bars(fate, target) if battle.state.open_measuring else ())]


class OddsCard(Panel):
    """`on_change` is told whether it now has something to show."""

    def __init__(self, on_change: Callable[[bool], object]) -> None:
        super().__init__(
            look=_LOOK, padding=(13, 10), gap=5, name="odds", visible=False, cached=True
        )
        self._on_change = on_change
        self._subject: object = None

    def gives_way(self, axis: int) -> bool:
        """The pointer is on the target, so it cannot come here to scroll."""
        return axis == 0

    def shot(self, battle: Battle, fighter: Fighter, shot: Shoot, stance: Stance) -> None:
        if self._is_new(battle, fighter.id, shot, stance):
            foot = _foot("Click to roll", "shooting.hit-roll")
            self._fill(_shot(battle, fighter, shot, stance), foot)

    def charge(self, battle: Battle, fighter: Fighter, enemy: Fighter) -> None:
        if self._is_new(battle, fighter.id, enemy.id):
            self._fill(_charge(battle, fighter, enemy), _foot("Click to charge", "action.charge"))

    def strike(self, battle: Battle, fighter: Fighter, strike: Strike, bout: Bout) -> None:
        if self._is_new(battle, fighter.id, strike, bout):
            foot = _foot("Click to roll", "melee.hit-roll")
            self._fill(_strike(battle, fighter, strike, bout), foot)

    def refusal(self, title: str, refusal: IllegalChoice) -> None:
        if self._is_new(title, refusal.reason):
            why = _note("cancel", refusal.reason, palette.DANGER_TEXT)
            foot = _foot("Not allowed", refusal.rule) if refusal.rule else None
            self._fill([Text(title, _HEADING), why], foot)

    def clear(self) -> None:
        self._subject, self.visible = None, False
        self._on_change(False)

    def _is_new(self, *subject: object) -> bool:
        before, self._subject = self._subject, subject
        return subject != before

    def _fill(self, parts: Parts, foot: Widget | None) -> None:
        self.set(FadingScroll(Column(*parts, gap=5), grow=1), foot)
        self.visible = True
        self._on_change(True)

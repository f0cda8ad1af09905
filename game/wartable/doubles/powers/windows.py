"""What happens at a moment: triggers first, then whatever the players choose to use.

A decision of kind "use" lists in `about["abilities"]` every ability that opened it, so that a
player can ask not to hear of some. A `ByHand` answer is legal at any of them, and
`about["timing"]` is its `Timing`.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from wartable.doubles.battle import Battle, refusal
from wartable.doubles.options import ByHand, Use
from wartable.doubles.powers import by_hand, effects, library, records, stratagems
from wartable.doubles.powers.boons import Boon, Until
from wartable.doubles.powers.hand_menu import Timing
from wartable.doubles.powers.library import Source
from wartable.doubles.powers.moments import Moment, When
from wartable.doubles.powers.terms import At, Cue, Offer, Usable
from wartable.doubles.state import Unit, seats_of, team_of
from wartable.engine.options import Option, Pass
from wartable.engine.requests import Flow, Interlude

_NOT_NOW = Pass(label="Not now")
_PROMPTS = {
    When.REDEPLOYMENT: "Both forces are deployed",
    When.BATTLE_START: "The battle begins",
    When.ROUND_START: "A battle round begins",
    When.PHASE_START: "The {detail} phase begins",
    When.COMMAND_ABILITIES: "It is your Command phase",
    When.PHASE_END: "The {detail} phase is ending",
    When.TURN_END: "The turn is ending",
    When.CHOSEN: "{unit} is about to {verb}",
    When.MOVED: "{unit} has moved",
    When.TARGETED: "{unit} has declared its attacks",
    When.ATTACKED: "{unit} has made its attacks",
    When.SLAIN: "{unit} has lost models",
    When.DESTROYED: "{unit} is destroyed",
    When.SHOCKED: "{unit} is battle-shocked",
}
_VERBS = {"normal": "move", "fall-back": "fall back"}


class Chance(NamedTuple):
    cue: Cue
    usable: Usable
    offer: Offer


def fire(battle: Battle, moment: Moment) -> Interlude:
    index, when = library.index(battle), moment.when
    if when in index.triggers or when in index.usables or when in by_hand.MOMENTS:
        return _fire(battle, moment)
    return ()


def open_to(battle: Battle, seat: int) -> list[Use]:
    """What a player may use instead of picking the next unit to act."""
    return list(chances(battle, _own_choice(battle), seat))


def take(battle: Battle, seat: int, answer: Use) -> Flow[None]:
    """One of the options from `open_to`."""
    yield from _use(chances(battle, _own_choice(battle), seat)[answer])


def chances(battle: Battle, moment: Moment, seat: int) -> dict[Use, Chance]:
    """All that one player could use at a moment."""
    found = {}
    for source, usable in library.index(battle).usables.get(moment.when, ()):
        if team_of(source.seat) != team_of(seat) or not _due(battle, moment, source, usable.at):
            continue
        cue = _cue(battle, moment, source)
        if (cue.unit and not cue.models) or _spent(cue, usable) or _out_of_reach(cue):
            continue
        for offer in usable.offers(cue):
            if _chooser(cue, offer) == seat and (option := _option(cue, offer)):
                found[option] = Chance(cue, usable, offer)
    return found


def ask(
    battle: Battle,
    seat: int,
    prompt: str,
    options: Sequence[Use],
    unit: Unit | None,
    *,
    also: Sequence[str] = (),
    decline: Pass = _NOT_NOW,
    timing: Timing = Timing.NEVER,
    **more: Any,
) -> Flow[Option]:
    """A window. A rule that is applied by hand has been dealt with when it comes back."""

    def check(answer: Option) -> None:
        if isinstance(answer, ByHand):
            return by_hand.check(battle, seat, answer, timing)
        raise refusal(*why_not(battle, seat, answer))

    abilities = tuple(dict.fromkeys([*(each.ability for each in options), *also]))
    about = {
        "abilities": abilities,
        "unit": unit.id if unit else "",
        "timing": timing.value,
        **more,
    }
    answer: Option = yield battle.ask(
        *(seat, "use", "ability.windows", prompt, lambda: [*options, decline]),
        check=check,
        free=True,
        about=about,
        decline=decline,
        window=True,
    )
    if isinstance(answer, ByHand):
        yield from by_hand.apply(battle, seat, answer, timing)
    return answer


def why_not(battle: Battle, seat: int, answer: Option) -> tuple[str, str]:
    """The rule and the reason for refusing an answer that is not on offer."""
    if isinstance(answer, Use) and (unit := battle.unit.get(answer.unit)):
        sources = library.index(battle).sources.get(answer.ability, ())
        ours = [each for each in sources if seat in each.seats]
        if ours and battle.content.abilities[answer.ability].kind == "stratagem":
            if unit.team == team_of(seat) and all(unit.seat not in each.seats for each in ours):
                return "force.detachments-separate", "It reaches only your own army."
            if unit.team == team_of(seat) and (
                reason := stratagems.why_not(battle, answer.ability, unit)
            ):
                return reason
    return "ability.windows", "That cannot be used now."


def _fire(battle: Battle, moment: Moment) -> Flow[None]:
    """An answering volley ends its own attack boons, so those of this one are put back."""
    held = [each for each in battle.state.boons if each.until is Until.ATTACK]
    for source, trigger in library.index(battle).triggers.get(moment.when, ()):
        if _due(battle, moment, source, trigger.at):
            cue = _cue(battle, moment, source)
            if not cue.unit or trigger.posthumous or cue.models:
                yield from trigger.act(cue)
                _restore(battle, held)
    if not battle.state.keeping_score:
        yield from _go_round(battle, moment, held)
    if moment.when is When.ATTACKED:
        effects.expire(battle, Until.ATTACK)
        yield from by_hand.catch_up(battle)


def _go_round(battle: Battle, moment: Moment, held: list[Boon]) -> Flow[None]:
    """The team whose turn it is goes first. In redeployment the teams alternate."""
    teams = battle.state.turn, 1 - battle.state.turn
    seats = [e for t in teams for e in sorted(seats_of(t), key=lambda s: s != battle.captain(t))]
    while seats:
        seat = seats[0]
        open_ = chances(battle, moment, seat)
        also = [by_hand.ID] * by_hand.is_wanted(battle, moment, seat)
        answer: Option = _NOT_NOW
        if open_ or also:
            prompt = _prompt(moment, bool(open_))
            timing = by_hand.timing(moment.when)
            answer = yield from ask(
                battle, seat, prompt, list(open_), moment.unit, also=also, timing=timing
            )
        if isinstance(answer, Pass):
            seats.remove(seat)
            continue
        if isinstance(answer, Use):
            yield from _use(open_[answer])
        _restore(battle, held)
        if moment.when is When.REDEPLOYMENT:
            seats.sort(key=lambda each: team_of(each) == team_of(seat))


def _use(chance: Chance) -> Flow[None]:
    cue, usable, offer = chance
    battle, seat = cue.battle, _chooser(cue, offer)
    if usable.once:
        bearer = cue.unit.id if cue.unit else ""
        effects.grant(battle, Boon(cue.ability, seat, bearer, usable.once, (), records.USED))
    rule = effects.rule_of(cue.ability)
    if _is_stratagem(cue):
        assert offer.unit
        stratagems.play(battle, cue.ability, offer.unit, offer.extra, offer.words)
    else:
        unit = offer.unit.id if offer.unit else ""
        battle.note("ability", rule, seat, _label(cue, offer), ability=cue.ability, unit=unit)
    yield from usable.act(cue, offer)


def _option(cue: Cue, offer: Offer) -> Use | None:
    label = _label(cue, offer)
    if _is_stratagem(cue):
        assert offer.unit
        if stratagems.why_not(cue.battle, cue.ability, offer.unit, offer.extra):
            return None
        label += f" ({stratagems.cost(cue.battle, cue.ability, offer.unit, offer.extra)}CP)"
    return Use(cue.ability, offer.unit.id if offer.unit else "", offer.detail, label=label)


def _label(cue: Cue, offer: Offer) -> str:
    return f"{cue.name}: {offer.words or (offer.unit.name if offer.unit else 'use it')}"


def _chooser(cue: Cue, offer: Offer) -> int:
    """The bearer's player; else the player of the unit that it is used on; else the captain."""
    if cue.unit:
        return cue.seat
    if offer.unit and offer.unit.seat in cue.seats:
        return offer.unit.seat
    return cue.decider


def _spent(cue: Cue, usable: Usable) -> bool:
    if not usable.once:
        return False
    uses = records.find(cue.battle, cue.ability, cue.unit, records.USED)
    return any(each.seat in cue.seats for each in uses)


def _out_of_reach(cue: Cue) -> bool:
    """A quick no for a stratagem, before any geometry is worked out."""
    if not _is_stratagem(cue):
        return False
    return not stratagems.within_means(cue.battle, cue.ability, cue.team)


def _is_stratagem(cue: Cue) -> bool:
    return cue.battle.content.abilities[cue.ability].kind == "stratagem"


def _due(battle: Battle, moment: Moment, source: Source, at: At) -> bool:
    own_turn = battle.state.turn == team_of(source.seat)
    return (not at.details or moment.detail in at.details) and at.own_turn in (None, own_turn)


def _cue(battle: Battle, moment: Moment, source: Source) -> Cue:
    bearer = library.bearer(battle, source) if source.squad >= 0 else None
    return Cue(battle, moment, source.ability, source.seat, bearer, source.squad, source.seats)


def _own_choice(battle: Battle) -> Moment:
    return Moment(When.OWN_CHOICE, detail=battle.state.phase.value)


def _restore(battle: Battle, held: list[Boon]) -> None:
    for boon in held:
        effects.grant(battle, boon)


def _prompt(moment: Moment, usable: bool) -> str:
    name, verb = moment.unit.name if moment.unit else "", _VERBS.get(moment.detail, moment.detail)
    news = _PROMPTS[moment.when].format(unit=name, detail=moment.detail.title(), verb=verb)
    return f"{news}. {'Use an ability or stratagem?' if usable else 'Apply a rule by hand?'}"

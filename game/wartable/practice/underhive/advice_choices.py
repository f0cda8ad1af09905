"""Reasons for Underhive's small choices, and for those of setting up."""

from collections.abc import Callable, Iterator

from wartable.engine.game import Game
from wartable.engine.words import counted, listed
from wartable.practice.hint_terms import Step
from wartable.practice.underhive import advice_facts as facts
from wartable.underhive.characteristics import lasting_toughness
from wartable.underhive.dice import FLESH, SERIOUS
from wartable.underhive.options import Pick
from wartable.underhive.scenarios.briefing import briefing
from wartable.underhive.scenarios.zones import ZONE_DEPTH, depth
from wartable.underhive.terrain import Kind

AUTO = Pick("auto")
PRIZES = (Kind.CASKET, Kind.RELIC, Kind.TARGET, Kind.CAPTIVE)

_TAKEN_OR_LEFT = {
    "parry": ("The enemy must roll that hit again, and it may miss.", "The hits stand."),
    "finish": ("It goes Out of Action at once, with no roll.", "It may yet recover."),
    "assist": ("The test rolls an extra Injury die, and you pick one.", "One die decides."),
    "follow-up": ("It stays Engaged with its enemy.", "It holds its ground, out of contact."),
    "pulverise": ("A Flesh Wound would leave the enemy fighting.", "The Flesh Wound stands."),
    "leave": ("It scores 1 point, and is safe from harm.", "It stays to fight, and can be lost."),
    "exit": ("Off the table it is safe from harm.", "They stay, and can still play a part."),
    "break-free": ("It may get loose unaided, at a small risk.", "It waits, and takes no risk."),
    "tunnel": ("It comes up anywhere as round 1 ends.", "The rest start on the table."),
    "cache": ("It helps Ammo checks nearby, and leaves the Stash.", "It keeps for another battle."),
    "dome-runner": ("Half of all caskets hold ammunition.", "The find stands."),
    "spring-up": ("Standing up now takes no action.", "It stays Prone."),
    "dive": ("It is Pinned, and will need an action to stand.", "It stays on its feet."),
    "stimms": ("It is faster and stronger, at a risk.", "It can still be used later."),
    "excuse": ("That fighter will not be a sentry.", "Anybody may be drawn as a sentry."),
    "group": (
        "They all act before the enemy’s next turn.",
        "Its friends stay Ready, to answer what the enemy does.",
    ),
}
_PLAIN = {
    "tile": "Corners favour a gang that fights up close; long corridors, one that shoots.",
    "door": "A closed door blocks sight and movement, and takes an action to open.",
    "stragglers": "Each group rolls by itself, so small groups spread the risk.",
    "order": "All of them take their turn at this: only the order changes.",
    "firepower": "Each die adds hits, and each may call for an Ammo check.",
    "contents": "The enemy cannot tell the caskets apart, so duds belong where it comes first.",
    "escape": "The loot must be brought to it, so a short way from the caskets matters most.",
    "half": "Your relic goes at the back of your half: look for walls that would shelter it.",
    "captive": "The captive is missed until it is freed, so name one that the crew can spare.",
    "bottle": "Bottling out costs Reputation, but lets a beaten gang flee before it loses more.",
    "flee": "Those who flee roll no injuries, but the enemy is left the field and the fallen.",
    "home": "Caskets count only once you bring them here, so a short way to them matters most.",
}
_PIECES = {
    "barricade": "A barricade gives cover to whoever stands behind it.",
    "obstacle": "An obstacle gives cover to whoever stands behind it.",
    "ductway": "A ductway is a way to crawl through a wall, for either gang.",
}


def reasons(step: Step, after: Game | None) -> Iterator[str]:
    game, decision, option = step
    kind, tactics = decision.kind, game.content.tactics
    declined = option == decision.decline
    if card := tactics.get(getattr(option, "card", getattr(option, "what", ""))):
        yield card.text
    elif kind in _TAKEN_OR_LEFT:
        yield _TAKEN_OR_LEFT[kind][declined]
    elif declined:
        kept = [tactics[card].name for e in decision.options if (card := getattr(e, "card", ""))]
        yield f"You keep {listed(kept)} for later." if kept else "Nothing is risked or spent."
    elif kind in _WORKED_OUT:
        yield from _WORKED_OUT[kind](step, after)
    elif kind in _PLAIN:
        yield _PLAIN[kind]
    if option == AUTO and kind != "crew":
        yield "The computer itself uses the automatic set-up."


def _what(step: Step) -> str:
    return getattr(step.option, "what", "")


def _role(step: Step, _: Game | None) -> Iterator[str]:
    goals = step.game.battle.scenario.goals
    yield f"Your goal then: {goals[0 if _what(step) == 'attack' else -1]}"


def _priority(step: Step, _: Game | None) -> Iterator[str]:
    if _what(step) == "take":
        yield "You pick your edge and act first, but set up before you see the enemy."
    else:
        yield "You set up knowing where the enemy stands, but it picks the edge and acts first."


def _edge(step: Step, _: Game | None) -> Iterator[str]:
    field, edge = step.game.battle.field, _what(step)
    for kind in (Kind.BARRICADE, Kind.CASKET):
        if pieces := field.all(kind):
            near = sum(depth(field.floor, edge, each.at) <= ZONE_DEPTH for each in pieces)
            yield f"That zone has {near} of the table’s {counted(len(pieces), kind.value)}."
    yield "Look for walls to start behind, and a short way to the middle."


def _crew(step: Step, _: Game | None) -> Iterator[str]:
    if step.option == AUTO:
        yield "It fills every place that is left."
    yield "A bigger crew has more activations, and is slower to fail a Bottle test."


def _place(step: Step, after: Game | None) -> Iterator[str]:
    battle, seat, what = step.game.battle, step.decision.seat, step.decision.about["what"]
    if what in _PIECES:
        yield _PIECES[what]
        return
    if step.option == AUTO and what == "fighter" and after and after.battle.on_table(1 - seat):
        yield facts.gang_exposure(after.battle, seat)
    if what == "fighter" and not battle.state.round:
        yield "Start behind walls or barricades, where you cannot be shot before you act."
        yield "Friends within 4″ of a Leader or Champion can activate along with it."
    elif what in PRIZES:
        yield f"Your goal: {briefing(battle, seat).goal}"
    elif what != "fighter":
        yield "It does most harm where the enemy must pass and your own fighters need not."


def _keep_die(step: Step, _: Game | None) -> Iterator[str]:
    battle = step.game.battle
    fighter = battle.fighter[step.decision.about["fighter"]]
    toughness = lasting_toughness(battle, fighter) - 1
    if _what(step) == SERIOUS:
        yield f"{fighter.name} lies Seriously Injured, but may yet recover."
    elif _what(step) == FLESH and toughness > 0:
        yield f"{fighter.name} stays in the fight, at Toughness {toughness}."
    else:
        yield f"{fighter.name} goes Out of Action."


def _target(step: Step, _: Game | None) -> Iterator[str]:
    battle = step.game.battle
    if target := battle.fighter.get(_what(step)):
        wounds, toughness = counted(target.wounds, "Wound"), lasting_toughness(battle, target)
        yield f"{target.name} has {wounds} left, and Toughness {toughness}."


def _for_a_card(step: Step, _: Game | None) -> Iterator[str]:
    battle = step.game.battle
    for card in battle.players[step.decision.seat].played[-1:]:
        yield battle.content.tactics[card].text
    if (fighter := battle.fighter.get(_what(step))) and fighter in battle.on_table():
        yield facts.exposure(battle, fighter)


_WORKED_OUT: dict[str, Callable[[Step, Game | None], Iterator[str]]] = {
    "role": _role,
    "priority": _priority,
    "edge": _edge,
    "crew": _crew,
    "place": _place,
    "keep-die": _keep_die,
    "target": _target,
    "quarry": _target,
    "fighter": _for_a_card,
    "piece": _for_a_card,
    "weapon": _for_a_card,
}

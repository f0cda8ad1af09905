"""Secondary missions: drawing, When Drawn, the swap, scoring and discarding."""

from wartable.doubles import cp
from wartable.doubles.battle import Battle
from wartable.doubles.mission import judging, naming, score, table_facts
from wartable.doubles.mission.cards import Card, Redraw
from wartable.doubles.mission.facts import Facts
from wartable.doubles.mission.judging import Occasion, Reading
from wartable.doubles.mission.record import Plan
from wartable.engine.requests import Draw, Flow
from wartable.engine.words import listed

DRAWN_EACH_TURN, SWAP_COST = 2, 1
ALL = "all"
_NONE_THERE = {
    "no-big-unit": "no enemy unit of starting strength 13 or more",
    "no-giant": "no enemy model with W of 10 or more",
}


def draw(battle: Battle, team: int, count: int = DRAWN_EACH_TURN) -> Flow[None]:
    """All are drawn before any When Drawn rule, and the team chooses the order of those."""
    waiting = yield from _take(battle, team, count)
    while waiting := [each for each in waiting if _has_effect(battle, team, each)]:
        card = waiting[0]
        if len(waiting) > 1 and any(_may_redraw(battle, team, each) for each in waiting):
            prompt, names = "Which card’s When Drawn rule comes first?", _names(waiting)
            seat, rule = battle.captain(team), "secondaries.draw"
            card = _card(battle, (yield from battle.pick(seat, "drawn-order", rule, prompt, names)))
        waiting.remove(card)
        if card.redraw:
            waiting += yield from _redraw(battle, team, card, card.redraw)
        else:
            yield from naming.when_drawn(battle, team, card)


def offer_swap(battle: Battle, team: int) -> Flow[None]:
    plan, rule = _plan(battle, team), "secondaries.swap"
    if plan.swapped or not (plan.hand and plan.deck) or battle.teams[team].cp < SWAP_COST:
        return
    prompt = "Once in the battle, you may spend 1CP to discard a card and draw another."
    names = {each: f"Swap {name}" for each, name in _hand(battle, team).items()}
    seat = battle.captain(team)
    if id_ := (yield from battle.pick(seat, "swap", rule, prompt, names, decline="Keep my cards")):
        plan.swapped = True
        cp.spend(battle, team, SWAP_COST)
        _discard(battle, team, id_, rule, "It is swapped, for 1CP.")
        yield from draw(battle, team, 1)


def achieve(battle: Battle, team: int, occasion: Occasion, facts: Facts) -> Flow[None]:
    """A Fixed team is asked only when the order of its cards matters, or waiting could pay."""
    state, plan = battle.state, _plan(battle, team)
    readings = (judging.read(battle, team, _card(battle, e), occasion, facts) for e in plan.hand)
    met = {each.card.id: each for each in readings if each.vp}
    while met:
        room = score.room(state, team, "secondary", state.round)[0]
        squeezed = len(met) > 1 and 0 < room < sum(score.worth(state, e).vp for e in met.values())
        chosen = ALL
        if squeezed or not plan.fixed or (room > 0 and _may_wait(battle, team)):
            chosen = yield from _ask_to_score(battle, team, met, len(met) > 1 and not squeezed)
        if not chosen:
            return
        for id_ in list(met) if chosen == ALL else [chosen]:
            score.grant(battle, score.worth(state, met.pop(id_)))
            if not plan.fixed:
                _give_up(battle, team, id_)
                plan.achieved += (id_,)


def offer_discards(battle: Battle, team: int) -> Flow[None]:
    plan, seat, rule = _plan(battle, team), battle.captain(team), "secondaries.discard-for-cp"
    held = len(plan.hand)
    while plan.hand and not plan.fixed:
        prompt = "You may discard any of your cards, and gain 1CP in all."
        if len(plan.hand) < held:
            prompt = "You may discard more, for no more CP."
        elif not cp.can_gain_extra(battle, team):
            prompt = "You may discard any of your cards, but have had this round’s extra CP."
        names = {each: f"Discard {name}" for each, name in _hand(battle, team).items()}
        keep = "Keep my cards" if len(plan.hand) == held else "Keep the rest"
        pays = len(plan.hand) == held and cp.can_gain_extra(battle, team)
        id_ = yield from battle.pick(seat, "discard", rule, prompt, names, decline=keep, cp=pays)
        if not id_:
            break
        _discard(battle, team, id_, rule, "")
    if len(plan.hand) < held:
        cp.gain_extra(battle, team, "discarding")


def _may_wait(battle: Battle, team: int) -> bool:
    """Whether one Fixed card could use the round's room in the next turn, and the other later."""
    state = battle.state
    if state.turn != state.first or state.round >= state.last_round:
        return False
    return all(score.room(state, team, "secondary", 0, e)[0] for e in _plan(battle, team).hand)


def _ask_to_score(battle: Battle, team: int, met: dict[str, Reading], all_: bool) -> Flow[str]:
    awards = {id_: score.worth(battle.state, each) for id_, each in met.items()}
    names = {ALL: f"Score them all: {sum(each.vp for each in awards.values())}VP"} if all_ else {}
    for id_, award in awards.items():
        capped = f" of {award.earned}, after the cap" * bool(award.cap)
        names[id_] = f"Score {met[id_].card.name}: {award.vp}VP{capped}"
    seat, rule = battle.captain(team), "secondaries.achieved"
    prompt, keep = "A card that you score is discarded.", "Do not score yet"
    if _plan(battle, team).fixed and _may_wait(battle, team):
        prompt = "You may score, or leave this round’s room for your other Fixed card."
        keep = "Do not score"
    elif _plan(battle, team).fixed:
        prompt, keep = "The cap leaves no room for both cards. Which is scored first?", ""
    points = {id_: each.vp for id_, each in awards.items()}
    return battle.pick(seat, "achieve", rule, prompt, names, decline=keep, points=points)


def _take(battle: Battle, team: int, count: int) -> Flow[list[Card]]:
    plan, seat, rule = _plan(battle, team), battle.captain(team), "secondaries.draw"
    if not (count := min(count, len(plan.deck))):
        return []
    ids: tuple[str, ...] = ()
    if battle.state.mission.real_cards:
        while len(ids) < count:
            names = _names([_card(battle, each) for each in plan.deck if each not in ids])
            prompt = f"Draw a card for {battle.teams[team].name}. Which is it?"
            ids += ((yield from battle.pick(seat, "drawn", rule, prompt, names, drawn=ids)),)
    else:
        ids = yield Draw(seat, plan.deck, count)
    plan.deck, plan.hand = tuple(e for e in plan.deck if e not in ids), (*plan.hand, *ids)
    cards = [_card(battle, each) for each in ids]
    title = f"{battle.teams[team].name}: drew {listed(each.name for each in cards)}"
    battle.note("drew", rule, seat, title, team=team, cards=tuple(ids))
    return cards


def _has_effect(battle: Battle, team: int, card: Card) -> bool:
    return bool(card.special) or _may_redraw(battle, team, card)


def _may_redraw(battle: Battle, team: int, card: Card) -> bool:
    """A scorekeeper cannot see the table, so it leaves that condition to the players."""
    state, plan, redraw = battle.state, _plan(battle, team), card.redraw
    if redraw is None or (redraw.returns and not plan.deck):
        return False
    if redraw.when == "first-round":
        return state.round == 1
    if redraw.when == "holding":
        return redraw.card in plan.hand
    there = table_facts.faces_big_unit if redraw.when == "no-big-unit" else table_facts.faces_giant
    return state.keeping_score or not there(battle, team)


def _redraw(battle: Battle, team: int, card: Card, redraw: Redraw) -> Flow[list[Card]]:
    plan, seat, rule = _plan(battle, team), battle.captain(team), battle.content.deck.rule(card.id)
    if not redraw.compulsory:
        prompt = f"You may shuffle {card.name} back and draw another card."
        if not redraw.returns:
            lead = "If the table has" if battle.state.keeping_score else "As the table has"
            prompt = f"{lead} {_NONE_THERE[redraw.when]}, you may exchange {card.name}."
        names, keep = {card.id: "Draw another"}, f"Keep {card.name}"
        if not (yield from battle.pick(seat, "redraw", rule, prompt, names, decline=keep)):
            return []
    if not redraw.returns:
        _discard(battle, team, card.id, rule, "Another is drawn in its place.")
        return (yield from _take(battle, team, 1))
    _give_up(battle, team, card.id)
    title, note = f"{card.name} goes back", "It is shuffled in once another has been drawn."
    battle.note("returned", rule, seat, title, note, team=team, card=card.id)
    drawn = yield from _take(battle, team, 1)
    plan.deck = tuple(e for e in battle.content.deck.secondaries if e in (*plan.deck, card.id))
    return drawn


def _discard(battle: Battle, team: int, id_: str, rule: str, note: str) -> None:
    _give_up(battle, team, id_)
    _plan(battle, team).discarded += (id_,)
    title = f"{battle.teams[team].name}: discarded {_card(battle, id_).name}"
    battle.note("discarded", rule, battle.captain(team), title, note, team=team, card=id_)


def _give_up(battle: Battle, team: int, id_: str) -> None:
    plan = _plan(battle, team)
    plan.hand = tuple(each for each in plan.hand if each != id_)
    naming.forget(plan, _card(battle, id_))


def _plan(battle: Battle, team: int) -> Plan:
    return battle.state.mission.plans[team]


def _card(battle: Battle, id_: str) -> Card:
    return battle.content.deck.secondaries[id_]


def _names(cards: list[Card]) -> dict[str, str]:
    return {each.id: each.name for each in cards}


def _hand(battle: Battle, team: int) -> dict[str, str]:
    return _names([_card(battle, each) for each in _plan(battle, team).hand])

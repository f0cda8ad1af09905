"""Who attacks, which Tactics cards each gang holds, and who is in its crew."""

from wartable.engine.events import Secret
from wartable.engine.options import DONE, Option
from wartable.engine.requests import Draw, Flow
from wartable.engine.words import counted
from wartable.underhive.battle import Battle
from wartable.underhive.campaigning import helpers, sets
from wartable.underhive.content import Role
from wartable.underhive.dice import D3, D6
from wartable.underhive.options import Pick, Take
from wartable.underhive.scenarios.placement import by_rank
from wartable.underhive.scenarios.standard import rules_of
from wartable.underhive.soundness import CREW_SIZE
from wartable.underhive.state import SEATS, Fighter, Phase, Place
from wartable.underhive.tactics.deck import deck, unseen

CREDITS_PER_CARD = 100
_SET = "/"
_AUTO = Pick("auto", label="Choose the rest for me")


def role_of(battle: Battle, seat: int) -> Role:
    return battle.scenario.roles[-1 if seat == battle.defender else 0]


def choose_roles(battle: Battle) -> Flow[Phase]:
    state, scenario = battle.state, battle.scenario
    rule = f"scenario.{scenario.rules}"
    battle.note("scenario", rule, None, scenario.name, scenario.text, scenario=scenario.id)
    if not scenario.has_attacker:
        state.attacker = None
        return Phase.TILES
    if state.attacker is None:
        winner = yield from battle.roll_off("Roll-off to attack or defend", "scenario.roles")
        choice = "attack"
        if not state.automatic:
            choices = {"attack": "Attack", "defend": "Defend"}
            prompt = "Will you attack or defend?"
            choice = yield from battle.pick(winner, "role", "scenario.roles", prompt, choices)
        state.attacker = winner if choice == "attack" else 1 - winner
    attacker, defender = battle.players[state.attacker], battle.players[1 - state.attacker]
    title = f"{attacker.name} attack, and {defender.name} defend"
    battle.note("roles", "scenario.roles", state.attacker, title)
    return Phase.TILES


def take_tactics(battle: Battle) -> Flow[Phase]:
    if _all_is_picked_blind(battle):
        return (yield from _pick_cards_and_crews(battle))
    for seat in SEATS:
        role = role_of(battle, seat)
        if role.picks_tactics and not battle.state.automatic:
            yield from _pick_cards(battle, seat, role.tactics)
        else:
            yield from draw_cards(battle, seat, role.tactics, "tactics.hand")
    return Phase.CREWS


def choose_crews(battle: Battle) -> Flow[Phase]:
    yield from rules_of(battle).set_aside(battle)
    limit = yield from rules_of(battle).crew_limit(battle)
    # Crews that are picked come first, so that neither side picks with the other's in view.
    # The last to have picked cards goes on, which saves a change of seat.
    both_picked = not battle.state.automatic and rules_of(battle).rolls_crew_limit
    order = SEATS[::-1] if both_picked else SEATS
    for seat in sorted(order, key=lambda seat: role_of(battle, seat).crew != "custom"):
        role = role_of(battle, seat)
        size = yield from _size(battle, seat, role, limit)
        if role.crew == "custom":
            yield from _pick_crew(battle, seat, size)
        else:
            yield from _draw_crew(battle, seat, size, role.crew == "sentries")
    return (yield from _show_crews(battle))


def _all_is_picked_blind(battle: Battle) -> bool:
    """Whether nothing is rolled or shown between the picking of the cards and of the crews."""
    roles = [role_of(battle, seat) for seat in SEATS]
    picked = all(
        role.picks_tactics and role.crew == "custom" and "d" not in role.size.lower()
        for role in roles
    )
    return picked and not (battle.state.automatic or rules_of(battle).rolls_crew_limit)


def _pick_cards_and_crews(battle: Battle) -> Flow[Phase]:
    """Each seat makes all of its secret choices at one sitting."""
    yield from rules_of(battle).set_aside(battle)
    limit = yield from rules_of(battle).crew_limit(battle)
    for seat in SEATS:
        role = role_of(battle, seat)
        yield from _pick_cards(battle, seat, role.tactics)
        yield from _pick_crew(battle, seat, (yield from _size(battle, seat, role, limit)))
    return (yield from _show_crews(battle))


def _show_crews(battle: Battle) -> Flow[Phase]:
    for seat in SEATS:
        yield from _show_crew(battle, seat)
    yield from _favour_the_underdog(battle)
    return Phase.DEPLOYMENT


def _undrawn(battle: Battle, seat: int) -> list[str]:
    return [card for card in unseen(battle, seat) if card not in battle.players[seat].hand]


def _pick_cards(battle: Battle, seat: int, count: int) -> Flow[None]:
    cards = battle.content.tactics

    def offer() -> list[Option]:
        return [Take(card, label=cards[card].name) for card in _undrawn(battle, seat)]

    count = min(count, len(deck(battle, seat)))
    for number in range(1, count + 1):
        prompt = f"Choose a Tactics card ({number} of {count})."
        ask = battle.ask(seat, "tactics", "tactics.hand", prompt, offer, secret=True)
        _add_cards(battle, seat, ((yield ask).what,), "choose", "tactics.hand")


def draw_cards(battle: Battle, seat: int, count: int, rule: str) -> Flow[None]:
    if count := min(count, len(_undrawn(battle, seat))):
        _add_cards(battle, seat, (yield Draw(seat, _undrawn(battle, seat), count)), "draw", rule)


def _add_cards(battle: Battle, seat: int, cards: tuple[str, ...], verb: str, rule: str) -> None:
    player = battle.players[seat]
    player.hand += cards
    names = ", ".join([battle.content.tactics[card].name for card in cards])
    title = f"{player.name} {verb} {counted(len(cards), 'Tactics card')}"
    secret = Secret((seat,), f"{names}.", {"cards": cards})
    battle.note("draw", rule, seat, title, secret=secret, count=len(cards))


def _size(battle: Battle, seat: int, role: Role, limit: int | None) -> Flow[int]:
    """How many fighters are to be picked or drawn, which is never more than there are."""
    available = len(_gang(battle, seat))
    places = yield from _places(battle, seat, role, limit)
    taken = yield from helpers.call_hangers_on(battle, seat)
    return available if places is None else min(available, max(0, places - taken))


def _places(battle: Battle, seat: int, role: Role, limit: int | None) -> Flow[int | None]:
    written = CREW_SIZE.fullmatch(role.size)
    if not role.size or not written:
        return limit
    number, count, sides, extra = written.groups()
    size = int(number or extra or 0)
    if sides:
        title = f"Size of the crew of {battle.players[seat].name}, {role.size}"
        die = D3 if sides == "3" else D6
        size += yield from battle.roll(seat, _crew_rule(role), title, int(count or 1), die)
    return size


def _crew_rule(role: Role) -> str:
    return "campaign.crew.custom" if role.crew == "custom" else "campaign.crew.random"


def _gang(battle: Battle, seat: int) -> list[Fighter]:
    own = [each for each in battle.fighters if each.seat == seat and battle.card(each).on_call]
    return [each for each in own if each.id not in battle.state.mission.captives]


def _pick_crew(battle: Battle, seat: int, size: int) -> Flow[None]:
    player, rule = battle.players[seat], "campaign.crew.custom"

    def unpicked() -> list[Fighter]:
        return [
            each for each in by_rank(battle, _gang(battle, seat)) if each.id not in player.picked
        ]

    def offer() -> list[Option]:
        takes = [take for each in unpicked() for take in _takes(battle, each)]
        return [*takes, _AUTO, DONE] if player.picked else [*takes, _AUTO]

    def add(fighter: str, equipment_set: int) -> None:
        player.picked += (fighter,)
        player.picked_sets += (equipment_set,) * battle.campaign

    while len(player.picked) < size and not battle.state.automatic:
        prompt = f"Choose your crew: {len(player.picked)} of up to {size} so far."
        answer = yield battle.ask(seat, "crew", rule, prompt, offer, secret=True)
        if answer == DONE:
            return
        if answer == _AUTO:
            break
        add(*card_taken(answer))
    for fighter in unpicked()[: size - len(player.picked)]:
        add(fighter.id, sets.dearest(battle, fighter))


def _takes(battle: Battle, fighter: Fighter) -> list[Take]:
    """One for each of its cards."""
    cards = sets.cards_of(battle, fighter)
    if len(cards) == 1:
        return [Take(fighter.id, label=fighter.name)]
    return [
        Take(
            f"{fighter.id}{_SET}{number}" if number else fighter.id,
            label=f"{fighter.name}, set {number + 1}: {sets.summary(battle.content, card)}",
        )
        for number, card in enumerate(cards)
    ]


def card_taken(take: Take) -> tuple[str, int]:
    """The fighter and equipment set of an offered pick for the crew."""
    fighter, _, number = take.what.partition(_SET)
    return fighter, int(number or 0)


def _draw_crew(battle: Battle, seat: int, size: int, may_excuse: bool) -> Flow[None]:
    pile = {each.id: each.name for each in _gang(battle, seat)}
    while may_excuse and len(pile) > size and not battle.state.automatic:
        prompt = f"{size} sentries will be drawn at random. Excuse anyone from the watch first?"
        excused = yield from battle.may_pick(seat, "excuse", "scenario.sentries", prompt, pile)
        if excused is None:
            break
        title = f"{pile.pop(excused)} is excused from the watch"
        battle.note("excused", "scenario.sentries", seat, title, fighter=excused)
    battle.players[seat].picked = yield Draw(seat, tuple(pile), size)


def _show_crew(battle: Battle, seat: int) -> Flow[None]:
    player, role = battle.players[seat], role_of(battle, seat)
    chosen = dict(zip(player.picked, player.picked_sets, strict=False))
    for id_ in player.picked:
        battle.fighter[id_].place = Place.WAITING
    player.picked, player.picked_sets = (), ()
    helpers.call_hired_guns(battle, seat)
    crew = [each for each in battle.fighters if each.seat == seat and each.place is Place.WAITING]
    for fighter in crew:
        fighter.sentry = role.crew == "sentries"
    battle.note(
        *("crew", _crew_rule(role), seat, f"{player.name} bring {counted(len(crew), 'fighter')}"),
        f"{', '.join([each.name for each in crew])}.",
        reveals=True,
        fighters=tuple([each.id for each in crew]),
    )
    for id_, number in chosen.items():
        sets.bring(battle, battle.fighter[id_], number)
    yield from sets.draw_sets(battle, [each for each in crew if each.id not in chosen])


def _favour_the_underdog(battle: Battle) -> Flow[None]:
    worth = [rules_of(battle).worth(battle, seat) for seat in SEATS]
    seat, short = worth.index(min(worth)), max(worth) - min(worth)
    if cards := short // CREDITS_PER_CARD:
        title = f"{battle.players[seat].name} are the underdogs"
        note = f"They are {short:,} credits behind: {worth[seat]:,} against {worth[1 - seat]:,}."
        battle.note("underdog", "scenario.underdog", seat, title, note, credits=short)
        yield from draw_cards(battle, seat, cards, "scenario.underdog")

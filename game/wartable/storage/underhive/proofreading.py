"""Finds what is wrong with a well-formed House, card or scenario. Faults are ValueErrors."""

from wartable.engine.faults import require, require_within
from wartable.storage.validation import require_known
from wartable.underhive import soundness
from wartable.underhive.content import Catalogue, House, Rank, Scenario, Tactic
from wartable.underhive.lists.roster import BUDGET, CACHE_PERK, LONGEST_NAME, shelf_of

_CHEAPEST_FIGHTER = 20


def check_house(house: House, catalogue: Catalogue) -> None:
    def on(*shelves: str) -> list[str]:
        wares = [*catalogue.weapons, *catalogue.perks]
        return [w for w in wares if shelf_of(catalogue, w) in shelves and w != CACHE_PERK]

    require(0.5 <= house.base <= 1.6, '"base" must be from 0.5 to 1.6 inches')
    require_known(house.armour, on("armour"), "armour")
    for wares, known, what in (
        ((*house.weapons, *house.status_weapons), on("weapon"), "weapon"),
        (house.wargear, on("grenade", "wargear", "armour"), "grenade or wargear"),
        ((*house.skills, *house.leader_skills), on("skill"), "skill"),
    ):
        for ware in wares:
            require_known(ware, known, what)
    require(house.skills, '"skills" is empty')
    for ware, price in (house.weapons | house.status_weapons | house.wargear).items():
        require_within(ware, price, 0, BUDGET)
    ranks = sorted(each.rank for each in house.recruits)
    require(ranks == sorted(Rank), '"recruits" has one leader, one champion and one ganger')
    for line in house.recruits:
        require_within("cost", line.cost, _CHEAPEST_FIGHTER, BUDGET)
        require_within("least", line.least, int(line.rank == Rank.LEADER), 10)
        require_within("most", line.most, line.least, 100)
        for key, number in line.profile._asdict().items():
            require_within(key, number, 1, 12)
    smallest = sum(line.cost * line.least for line in house.recruits)
    require(smallest <= BUDGET, f"its smallest gang costs more than {BUDGET:,} credits")
    for name in (*house.names, *house.gang_names):
        require(len(name) <= LONGEST_NAME, f'"{name}" is longer than {LONGEST_NAME} characters')


def check_card(card: Tactic, catalogue: Catalogue) -> None:
    from wartable.underhive.tactics.vocabulary import check_tactic

    if card.house:
        require_known(card.house, catalogue.houses, "House")
    check_tactic(card)


def check_scenario(scenario: Scenario) -> None:
    from wartable.underhive.scenarios import phases  # noqa: F401 - it registers every scenario
    from wartable.underhive.scenarios.base import KNOWN

    require_known(scenario.rules, KNOWN, "set of scenario rules")
    require_known(scenario.board, soundness.TILES_OF, "board")
    for role in scenario.roles:
        require_known(role.crew, soundness.CREWS, "kind of crew")
    soundness.check_scenario(scenario)

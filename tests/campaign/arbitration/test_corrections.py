import pytest

from tests.campaign.arbitration.rivals import Rivals
from wartable.campaign.arbitration.corrections import CORRECTIONS
from wartable.campaign.books import Fate, Recovery, Role, Season, Task
from wartable.campaign.changes import Dated, Jotted
from wartable.campaign.fighter_changes import Altered, Carded, Fated, Held, Scarred
from wartable.campaign.jottings import HOLDING_THE_FIELD
from wartable.campaign.ledger import history
from wartable.campaign.options import Correct
from wartable.underhive.options import Pick

RULE = "campaign.structure.corrections"
SIGHT = "attachment.telescopic-sight"


def fix(what, fighter=None, amount=0, thing="", reason="Misheard"):
    return Correct(what, 0, reason, fighter, amount, thing)


def corrected(club, *corrections):
    club.rate()
    club.play()
    for each in corrections:
        club.choose(each)
    assert club.faults() == []
    return club


def wares(club, fighter=None):
    items = club.books.stash(0) if fighter is None else club.books.gear(fighter)
    return [each.ware for each in items]


@pytest.mark.rule(RULE)
def test_a_correction_is_logged_with_its_reason_and_rates_the_gang_afresh():
    club = corrected(Rivals(), fix("add-item", 0, thing="shotgun", reason=" Bought  on Tuesday "))
    (entry,) = history(club.ledger, 0)
    assert entry.cause == "Correction: Shotgun is added to Leader 0"
    assert (entry.rule, entry.note, club.gang(0).rating) == (RULE, "Bought on Tuesday", 170 + 30)


def test_a_gangs_figures_and_territories():
    amounts = {"credits": 70, "reputation": 4, "turf": 2}
    club = corrected(
        Rivals(),
        *(fix(what, amount=amount) for what, amount in amounts.items()),
        fix("credits", amount=-30),
        fix("add-territory", thing="workshop"),
        fix("add-territory", thing="chem-pit"),
        fix("remove-territory", thing="0"),
        fix("note"),
    )
    assert (club.gang(0).credits, club.gang(0).reputation, club.gang(0).turf) == (40, 5, 3)
    assert [each.kind for each in club.books.holdings(0)] == ["chem-pit"]
    assert (club.ledger[-1].note, club.ledger[-1].changes) == ("Misheard", ())


def test_a_fighters_card():
    club = corrected(
        Rivals(),
        *(fix("xp", 1, 5), fix("advancements", 1, 2), fix("worth", 1, 20)),
        fix("characteristic", 1, 2, "weapon_skill"),
        fix("characteristic", 1, -1, "strength"),
        *(fix("add-skill", 1, thing=each) for each in ("skill.dodge", "skill.fixer")),
        fix("remove-skill", 1, thing="skill.dodge"),
        fix("recovery", 1, thing="spores"),
        fix("captivity", 1, thing="1"),
        fix("name", 1, thing=" Zoë "),
        fix("role", 1, thing="leader"),
    )
    fighter = club.fighter(1)
    assert (fighter.xp, fighter.advancements, fighter.worth) == (5, 2, 70)
    assert (fighter.profile.weapon_skill, fighter.profile.strength) == (2, 2)
    assert (fighter.name, fighter.skills, fighter.captor) == ("Zoë", ("skill.fixer",), 1)
    assert (fighter.recovery, fighter.role) == (Recovery.SPORES, Role.LEADER)
    assert club.fighter(0).role is Role.CHAMPION
    club.choose(fix("captivity", 1, thing="free"))
    assert club.fighter(1).captor is None


def test_removing_an_injury_gives_back_only_what_it_took():
    club = Rivals()
    club.set(Altered(1, "cool", 4))
    corrected(club, fix("add-injury", 1, thing="Humiliated"))
    fighter = club.fighter(1)
    assert (fighter.profile.leadership, fighter.profile.cool) == (8, 12)
    assert fighter.injuries == ("Humiliated",)
    club.choose(fix("remove-injury", 1, thing="Humiliated"))
    assert (fighter.profile.leadership, fighter.profile.cool, fighter.injuries) == (7, 12, ())


def test_gear_moves_with_its_sets_kept_straight_and_fittings_left_in_the_stash():
    club = Rivals()
    guns = club.give(0, "lasgun", 0), club.give(0, "autogun", 0)
    club.set(Carded(0, (guns, guns[1:])))
    choices = CORRECTIONS["add-item"].choices(club.lists, club.books, 0, 0)
    assert choices[f"{SIGHT}@1"].endswith(", on Leader 0's autogun")
    corrected(club, fix("add-item", 0, thing=f"{SIGHT}@1"))
    assert club.fighter(0).sets == ((0, 1, 2), (1, 2))
    corrected(club, fix("move-item", 1, thing="1"))
    assert (wares(club, 0), wares(club, 1), wares(club)) == (["lasgun"], ["autogun"], [SIGHT])
    corrected(club, fix("move-item", 1, thing="2@1"), fix("remove-item", 1, thing="1"))
    corrected(club, fix("move-item", thing="0"), fix("remove-item", thing="2"))
    assert (wares(club, 0), wares(club, 1), wares(club)) == ([], [], ["lasgun"])


@pytest.mark.parametrize("salvaged", [True, False])
def test_a_death_undone_brings_back_the_fighter_and_its_gear(salvaged):
    club = Rivals()
    gun, knife = club.give(0, "lasgun", 0), club.give(0, "stiletto-knife", 0)
    sight = club.give(0, SIGHT, 0, gun)
    meeting = club.fought()
    club.set(Carded(0, ((gun, sight), (knife,))), Fated(0, Fate.KILLED))
    club.set(Jotted(meeting, HOLDING_THE_FIELD, (0,) * salvaged))
    club.play(Task.RETIRE, 0, meeting)
    assert club.fighter(0).fate is Fate.DEAD and len(wares(club)) == 3 * salvaged
    corrected(club, fix("revive", 0))
    fighter = club.fighter(0)
    assert (fighter.fate, fighter.recovery) == (Fate.SERVING, Recovery.RESTING)
    assert (fighter.role, club.fighter(1).role) == (Role.CHAMPION, Role.LEADER)
    cards = [[each.ware for each in card] for card in club.books.cards(0)]
    assert (cards, wares(club)) == ([["lasgun", SIGHT], ["stiletto-knife"]], [])
    assert club.gang(0).rating == 170 + 5 + 25


@pytest.mark.rule(RULE)
def test_a_correction_cannot_make_the_books_impossible():
    club = Rivals()
    club.set(Scarred(0, "Hobbled"))
    club.play()
    refused = (
        *(fix("credits", amount=5, reason=reason) for reason in ("", " ", "x" * 201)),
        *(fix(what, amount=-1) for what in ("credits", "reputation", "turf")),
        *(fix("credits"), fix("credits", amount=10**9), fix("credits", 0, 5), fix("luck")),
        *(fix("xp", fighter, 1) for fighter in (None, 2, 99, -4)),
        *(fix("xp", 0, -1), fix("xp", 0, 1, "more"), fix("name", 0, 1, "Ann"), fix("revive", 0)),
        *(fix("add-item", 1, thing=ware) for ware in ("rivet-cannon", "ammo-cache", "spoon")),
        *(fix("remove-item", thing="0"), fix("remove-injury", 1, thing="Hobbled")),
        *(fix("captivity", 0, thing="0"), Correct("note", 2, "Why")),
    )
    assert {club.refuses(each) for each in refused} == {RULE}
    assert club.refuses(fix("role", 0, thing="ganger")) == "campaign.composition.leader"
    assert club.refuses(fix("name", 0, thing="ganger 1")) == "campaign.fighter.name"
    assert club.refuses(fix("characteristic", 0, 2, "wounds")) == "campaign.advance.best-amounts"
    assert club.refuses(fix("characteristic", 0, -3, "strength")) == "campaign.injury.minimums"
    club.set(Dated(1, 4, 4, Season.DOWNTIME))
    club.play()
    assert club.refuses(fix("captivity", 0, thing="1")) == "campaign.downtime.captives"


@pytest.mark.rule(RULE)
def test_during_a_battle_only_what_it_does_not_depend_on_is_corrected():
    club = Rivals()
    club.meeting()
    corrected(club, fix("credits", amount=10), fix("xp", 0, 1), fix("name", 0, thing="Ann"))
    for each in (fix("recovery", 0, thing="resting"), fix("add-item", thing="ammo-cache")):
        assert club.refuses(each) == RULE


@pytest.mark.rule(RULE)
@pytest.mark.parametrize(("gear", "stashed"), [("stash", ["lasgun"]), ("lost", [])])
def test_a_fighter_can_be_declared_dead_and_that_can_be_undone(gear, stashed):
    club = Rivals()
    victim = club.hire(0, "ganger", "lasgun")
    club.set(Held(victim, 1))
    corrected(club, fix("kill", victim, thing=gear))
    assert (club.fighter(victim).fate, club.books.captives(1)) == (Fate.DEAD, [])
    assert (wares(club), club.gang(0).rating) == (stashed, 170)
    corrected(club, fix("revive", victim))
    assert (wares(club), wares(club, victim), club.gang(0).rating) == ([], ["lasgun"], 170 + 55)


@pytest.mark.rule(RULE, "campaign.roster.new-leader")
def test_a_leader_declared_dead_is_replaced_at_once():
    club = Rivals()
    _, heir = (club.hire(0, "champion") for _ in range(2))
    corrected(club, fix("kill", 0, thing="lost"), Pick(str(heir)))
    assert (club.fighter(heir).role, club.decision.kind) == (Role.LEADER, "hub")
    club.meeting()
    club.play()
    assert club.refuses(fix("kill", heir, thing="lost")) == RULE

"""The log tells what happened briefly, and leaves nothing to puzzle over."""

from tests.app.driver import Driver, screen_of
from tests.app.underworlds.clicker import arranged
from tests.underworlds.table import position
from wartable.engine.events import Dice, Event
from wartable.geometry.hexes import Hex
from wartable.underworlds.options import SwapObjective
from wartable_app.tables.kit import LogEntry
from wartable_app.tables.pieces import entry_row
from wartable_app.tables.underworlds import KIT
from wartable_app.widgets import Column, RuleLink, Text

ROLL_OFF = "underworlds.dice.roll-off"


def log_of(game, seat=0):
    view = game.view(seat)
    return KIT.entries(view.log, view)


def test_damage_and_the_dice_that_dealt_it_are_told_apart():
    table = position("A a", A="ailenn", a="vasillac", prepare=without_counters)
    table.attack("A", "a", dice=["critical fury", "dodge"])
    assert log_of(table.game)[0].note.startswith(
        "Greatsword: critical hit for 2 damage (1 critical against 0)."
    )


def without_counters(table):
    table.fighter("A").counters = ()


def test_a_charge_and_its_attack_are_one_entry():
    table = position("A . a", A="ailenn", a="vasillac", prepare=without_counters)
    start = table.fighter("A").at
    table.charge("A", Hex(start[0] + 1, start[1]), "a", dice=["fury fury", "dodge"])
    (entry,) = log_of(table.game)
    assert entry.title == "Ailenn charges Vasillac"
    assert entry.note.startswith("Greatsword: miss (0 successes against 0).")


def test_an_action_and_the_fighters_that_it_chooses_are_one_entry():
    table = position("A B C D . . . b", A="warden")
    for words in ("Command", "B", "C"):
        options = table.game.decision.options
        table.game.choose(next(each for each in options if words in str(each).split()))
    (entry,) = log_of(table.game)
    assert (entry.title, entry.note) == ("Warden uses Command", "Chooses B and C.")


def test_a_warband_that_inspires_together_is_one_entry():
    table = position("B A a . b", A="hrothgorn", B="quiv", a="bushwakka")
    table.attack("A", "a", weapon="Hunting Knife", dice=["critical smash", "block"])
    assert "Hrothgorn and Quiv are Inspired" in [each.title for each in log_of(table.game)]


def test_a_roll_off_won_by_the_bonus_says_so_and_marks_each_side():
    dice = Dice("attack", ("critical", "fury", "fury", "fury"))
    events = [
        Event("roll-off", ROLL_OFF, 0, "North roll off", dice=dice),
        Event("roll-off", "underworlds.round.first-finisher", 1, "South roll off", dice=dice),
        Event("roll-off-won", ROLL_OFF, 1, "South win the roll-off", "To settle who goes first."),
        Event("first-turn", "underworlds.round.priority", 1, "South go first"),
    ]
    (entry,) = KIT.entries(events, position("A a").game.view(0))
    assert entry.note.startswith("2 criticals against 1. They go first. The +1 is a critical")
    assert [(roll.seat, roll.bonus) for roll in entry.dice] == [(0, ""), (1, "+1")]


def test_an_automatic_set_up_is_one_entry():
    titles = [entry.title for entry in log_of(arranged().start("underworlds", 3))]
    assert titles[:2] == ["The table is set up", "Round 1"]


def test_a_full_set_up_shows_its_rolls():
    assert len(log_of(arranged(setup="full").start("underworlds", 3))[-1].dice) == 2


def test_a_swap_is_called_one_and_keeps_the_new_card_secret():
    table = position("A a", hands=(["perfectionists"], ()), decks=(["vaunted-speed"], ()))
    table.choose(SwapObjective("perfectionists"))
    own, other = (log_of(table.game, seat)[0] for seat in range(2))
    assert (own.title, own.note) == ("North swap an objective", "Perfectionists for Vaunted Speed.")
    assert other.note == "Perfectionists for a new one."


def test_any_run_of_events_can_be_told():
    view = arranged().start("underworlds", 3).view(0)
    for cut in range(1, len(view.log)):
        assert KIT.entries(view.log[:cut], view)
        assert KIT.entries(view.log[cut:], view)


def test_a_rule_link_never_takes_a_line_of_its_own():
    notes = ["one " * words for words in range(4, 12)]
    rows = [entry_row(LogEntry(0, "Title", note, ROLL_OFF)) for note in notes]
    with Driver(screen_of(Column(*rows, width=240))) as ui:
        for link in ui.widgets(RuleLink):
            note = next(each for each in link.parent.children if isinstance(each, Text))
            assert link.rect.centery < note.rect.bottom
        assert len(list(ui.widgets(RuleLink))) == len(notes)

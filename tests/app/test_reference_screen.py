import pytest

from tests.app.driver import Driver, screen_of
from wartable.storage.reference import load_with_content
from wartable_app.widgets import RuleLink

TRAPPED = "underworlds.combat.trapped"


@pytest.fixture
def ui():
    with Driver(screen_of(RuleLink(TRAPPED, name="link", anchor="top")), (1280, 680)) as driver:
        yield driver


def test_a_link_opens_its_rule_with_its_source_and_esc_returns(ui):
    entry = ui.app.reference.get(TRAPPED)
    ui.click("link")
    assert all(map(ui.sees, (entry.text, entry.edition, entry.section, "Printed rule")))
    assert ui.find("rules").rect.contains(ui.find(TRAPPED).rect)
    assert ui.audit_every_size() == []
    ui.press("Esc")
    assert len(ui.app.screens) == 1


def test_typing_searches_and_arrows_choose(ui):
    found = load_with_content().search("trapped")
    ui.press("F1")
    ui.type("trapped")
    assert ui.screen.entry.id == TRAPPED
    ui.press("Down")
    assert ui.screen.entry is found[1]
    ui.click(found[2].id)
    assert ui.screen.entry is found[2]
    ui.type("qqqq")
    ui.press("Down")
    assert ui.sees("No rule matches")


def test_see_also_leads_on_and_back(ui):
    related = ui.app.reference.get(TRAPPED).see[0]
    ui.click("link")
    ui.click(f"see {related}")
    assert ui.screen.entry.id == related
    ui.click("Back to")
    assert ui.screen.entry.id == TRAPPED


def test_an_unknown_id_is_searched_for(ui):
    ui.app.open_rule("nowhere.trapped")
    ui.step()
    assert ui.sees("no entry called")
    assert ui.screen.entry.id == TRAPPED


def test_a_fighter_is_found_by_name(ui):
    ui.press("F1")
    ui.type("vasillac")
    assert ui.sees("Vasillac the Gifted") and ui.sees("Approximate")
    assert ui.audit_every_size() == []

import random

import pytest

from tests.storage.campaign.kept import answers, fighting, stored
from tests.storage.save_games import read_lines, write_lines
from wartable import BadFile
from wartable.campaign import telling
from wartable.storage.campaign import printing
from wartable.storage.campaign.files import CampaignFile
from wartable.storage.campaign.reader import read
from wartable_app.cli import main


def refusal(path):
    before = path.read_bytes()
    with pytest.raises(BadFile) as raised:
        CampaignFile.open(path)
    assert path.read_bytes() == before
    return str(raised.value).removeprefix(f"{path}: ")


def with_change(change):
    """A campaign at the hub, with one more entry on a line of its own."""
    campaign = fighting()
    path, count = stored(campaign), len(campaign.ledger)
    lines = read_lines(path)
    entry = ["Edited", "", None, [change], ["hub", None, None], 1, 1, "", None, []]
    mark = [count + 1, lines[-1]["mark"][1]]
    write_lines(path, [*lines, lines[-1] | {"keep": [count, 0], "entries": [entry], "mark": mark}])
    return path, f"line {len(lines) + 1}, entry {count + 1} of the ledger"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (["credits", 2, 10], "there is no gang 2"),
        (["credits", -1, 10], "there is no gang -1"),
        (["credits", 0, "ten"], 'in the change "credits", expected a whole number'),
        (["credits", 0], "expected a list of: gang, amount"),
        (["windfall", 0], 'there is no change "windfall"'),
        (["acquired", 0, 0, "lasgun"], "does not add up: the next item is"),
        (["moved", 0, 0, 999, None], "there is no fighter 999"),
        (["learned", 0, "skill.flying"], 'there is no skill "skill.flying"'),
        (["altered", 0, "luck", 1], 'there is no characteristic "luck"'),
        (["altered", 0, "toughness", -9], "profile is unplayable"),
        (["fated", 0, "bored"], "expected one of serving, "),
        (["briefed", 0, "picnic", None], 'there is no scenario "picnic"'),
        (["claimed", 0, "castle"], 'there is no kind of territory "castle"'),
        (["handed", 0, "A", "B", "genius"], 'there is no bot "genius"'),
        (["jotted", 0, "resting", [999]], "there is no fighter 999"),
        (["staged", 0, "settling"], "meeting 0 has no report"),
        (["planned", [["income", None, 0]]], 'the step "income" has no gang'),
        (["reported", [0, [[0], [0]]]], "other gangs than its meeting's"),
    ],
)
def test_a_ledger_that_makes_no_sense_is_refused_with_its_line_and_entry(change, cause):
    path, place = with_change(change)
    said = refusal(path)
    assert said.startswith(f"{place}: the campaign is damaged: ")
    assert cause in said


def test_an_unknown_ware_is_refused():
    path, _ = with_change(["acquired", len(fighting().books.items), 0, "ray-gun"])
    assert refusal(path).endswith('there is no ware "ray-gun"')


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda lines: lines.clear(), "the file is empty"),
        (lambda lines: lines[0].update(format="notes"), "this is not a Wartable campaign"),
        (lambda lines: lines[0].update(version=99), "line 1: a newer Wartable"),
        (lambda lines: lines.pop(), "line 3: the campaign is cut short"),
        (lambda lines: lines.pop(2), "line 3: the campaign is damaged: something is missing"),
        (lambda lines: lines[-1].update(mark=[10**6, 0]), "entries and replies are out of step"),
        (lambda lines: lines[-1].update(replies=[[0]]), "a reply is a list"),
        (lambda lines: lines[1]["lists"].pop("market"), 'the key "market" is missing'),
        (lambda lines: lines[1]["lists"]["catalogue"]["weapons"].pop("axe"), 'no ware "axe"'),
    ],
)
def test_a_damaged_file_is_refused_and_left_alone(spoil, cause):
    path = stored(fighting())
    lines = read_lines(path)
    spoil(lines)
    write_lines(path, lines)
    assert cause in refusal(path)


def test_a_line_that_is_not_json_is_named():
    path = stored(fighting())
    lines = path.read_text().splitlines()
    path.write_text("\n".join([*lines[:2], lines[2][:50], *lines[3:], ""]))
    assert refusal(path).startswith("line 3, column ")


def test_a_ledger_spoilt_at_random_is_refused_or_else_can_be_shown_and_played():
    campaign = fighting()
    for _ in zip(range(6), answers(campaign), strict=False):
        pass
    path, chooser, refused = stored(campaign), random.Random(1), 0
    sound = path.read_text()
    for _ in range(25):
        path.write_text(sound)
        lines = read_lines(path)
        parent = chooser.choice([each[3] for each in lines[2]["entries"] if each[3]])
        while isinstance(child := parent[at := chooser.randrange(len(parent))], list) and child:
            parent = child
        parent[at] = chooser.choice([None, -1, 1, 99, "x", "\0\ud800", [], {}, 1.5, True])
        write_lines(path, lines)
        try:
            opened = read(path).campaign
        except BadFile:
            refused += 1
            continue
        lists, books = opened.lists, opened.books
        for change in (each for entry in opened.ledger for each in entry.changes):
            telling.tell(lists, books, change).encode()
        printing.page(lists, books, 0).encode()
        next(answers(opened))
    assert 0 < refused < 25


def test_check_describes_a_campaign_and_audits_its_books(capsys):
    path = stored(fighting())
    assert main(["check", str(path.parent)]) == 0
    assert "Irontree (Turf War 1, Cycle 1 of 4; 2 gangs, 0 battles)" in capsys.readouterr().out
    path, _ = with_change(["rated", 0, 5])
    assert main(["check", str(path)]) == 1
    assert "do not balance: Orchids should have a Rating of" in capsys.readouterr().err


def test_opening_a_damaged_campaign_by_name_says_so_before_any_window(capsys):
    path, place = with_change(["credits", 7, 1])
    assert main([str(path)]) == 1
    assert place in capsys.readouterr().err


def test_check_knows_a_file_of_campaign_lists(tmp_path, capsys):
    path = tmp_path / "prices.toml"
    path.write_text('format = 1\ntrading_post = [{ id = "lasgun", price = 10 }]\n')
    assert main(["check", str(path)]) == 0
    assert "campaign lists with 1 ware" in capsys.readouterr().out

import csv
import io
from dataclasses import replace

from tests.event.entrants import event_of
from wartable.event import entries
from wartable.event.record import Team
from wartable.storage.event import exports
from wartable.storage.event.importing import read_teams

NAMES = ["=1+1", "+1", "-2", "@SUM(A1)", "a;=1+1", '<b>"Tom" & Jerry</b>']


def rows(text, delimiter=","):
    return list(csv.reader(io.StringIO(text.removeprefix("\ufeff")), delimiter=delimiter))


def awkward():
    event = event_of(6, "A1-0B C1-0D EvF")
    for team, name in zip(event.teams, NAMES, strict=True):
        event = entries.amend(
            event, Team(name, (name, "Zoé"), ("Orks", name), team.disposition, id=team.id)
        )
    return replace(event, name="../<i>Open</i>")


def test_pairings_and_standings_as_rows():
    event = event_of(5, "A60-40B CvD E")
    side = ["Take and Hold", "Battlefield Dominance"]
    assert rows(exports.pairings_csv(event, [1]))[1:] == [
        ["1", "1", "A", "A", *side, "B", *side, "60", "40", "A", ""],
        ["1", "2", "A", "C", *side, "D", *side, "", "", "", ""],
        ["1", "", "", "E", *[""] * 7, "E", "Bye"],
    ]
    titles, *ranked = rows(exports.standings_csv(event))
    wanted = ("Place", "Team", "Wins", "Losses", "Opponents' wins", "Total VP")
    assert [ranked[2][titles.index(each)] for each in wanted] == ["3", "B", "0", "1", "1", "40"]


def test_no_cell_is_a_formula_and_the_names_read_back_as_they_were():
    event = awkward()
    for text in (exports.standings_csv(event), exports.pairings_csv(event, [1])):
        cells = [cell for each in ",;" for row in rows(text, each) for cell in row]
        assert not [each for each in cells if each.startswith(tuple("=+-@"))]
    back = read_teams(exports.standings_csv(event), event_of(0)).teams
    assert set(back) == {replace(each, id=0) for each in event.teams}


def test_a_page_shows_names_as_text_and_is_written_among_the_printouts(home):
    event = awkward()
    for page in (exports.pairings_page(event, 1), exports.standings_page(event)):
        assert "&lt;b&gt;&quot;Tom&quot; &amp; Jerry&lt;/b&gt;" in page
        assert "<b>" not in page and "<i>" not in page
    assert "Layout A" in exports.pairings_page(event, 1)
    assert exports.export(event, "standings", page, ".html").parent == home / "printouts"

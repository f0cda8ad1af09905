import pytest

from tests.event.entrants import event_of
from wartable.errors import BadFile
from wartable.event.record import Team
from wartable.storage.event.cells import sheet_text
from wartable.storage.event.importing import read_teams

EMPTY = event_of(0)
BETES = Team("Les Bêtes", ("Zoé", "Al"), ("Orks", "Necrons"), "take-and-hold")
SONS = Team("Smith, Sons", ("Bo", "Cy"), ("Drukhari", "T’au Empire"), "reconnaissance")
SHEET = """Team|Player 1|Faction 1|Player 2|Faction 2|Disposition
Les Bêtes|Zoé|Orks|Al|Necrons|Take and Hold
"Smith, Sons"|Bo|Drukhari|Cy|T’au Empire|Reconnaissance
"""


def notes(text, event=EMPTY):
    return {each.line.number: each.note for each in read_teams(text, event).rows if each.note}


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_sheet_reads_the_same_however_it_was_saved(tmp_path, delimiter, encoding):
    path = tmp_path / "teams.csv"
    path.write_bytes(SHEET.replace("|", delimiter).replace("\n", "\r\n").encode(encoding))
    assert read_teams(sheet_text(path)[0], EMPTY).teams == [BETES, SONS]


@pytest.mark.parametrize(
    "text",
    [
        "DISPOSITION,army 2,Player B,TEAM_NAME,Army 1,player a\nT&H,Necrons,Al,Les Bêtes,Orks,Zoé",
        "Name,Player,Faction,Player,Faction,Disposition\nLes Bêtes,Zoé,Orks,Al,Necrons,take & hold",
        "Les Bêtes,Zoé,Orks,Al,Necrons,take-and-hold",
        "Team,P1,F1,P2,F2,Disposition\n---,---\nLes\tBêtes,Zoé,Orks,Al,Necrons,Take and Hold",
        "Team\tPlayers\tFactions\tDisposition\nLes Bêtes\tZoé, Al\tOrks, Necrons\tTake and Hold",
        "1;Les Bêtes;Take and Hold;Zoé;Al;z@example.org;Orks;Necrons",
        "sep=;\nTeam;Players;Factions;Disposition\nLes Bêtes;Zoé & Al;Orks / Necrons;Take and Hold",
        "Team,Name,Army,Disposition\nLes Bêtes,Zoé,Orks,Take and Hold\nles bêtes,Al,Necrons,",
        "Doubles,,\n,,\n,Team,P1,P2,F1,F2,Disposition\n\n,Les Bêtes,Zoé,Al,Orks,Necrons,TH\n,,",
        "Timestamp,Your team name,Captain,Captain's faction,Player 1 email,Partner's name,"
        "Partner's army,Force Disposition (pick one)\n"
        '1/2/2027 10:00, "Les\nBêtes",Zoé,Orks,z@example.org,Al,Necrons,Take and Hold',
    ],
)
def test_columns_are_found_by_their_titles_or_their_cells(text):
    assert read_teams(text, EMPTY).teams == [BETES]


def test_a_plain_list_is_of_names_even_if_they_look_like_titles():
    text = "Team 1\nTeam 2\nTeam A\nThe Team"
    assert [each.name for each in read_teams(text, EMPTY).teams] == text.split("\n")
    assert read_teams("Team\nOne\nTwo", EMPTY).teams == [Team("One"), Team("Two")]


def test_every_row_that_is_not_read_says_why():
    text = f"""Sign-ups
Team,Player 1,Player 2,Disposition
a,Ann,Bo,Disruption

New,Cy,Di,Zerg rush
NEW,Ed,Flo,
,Gus,,
,Hal,Ivy,
{"x" * 41},,,
Team,Player 1,Player 2,Disposition
"Stray,Jo,Kit,
Last,Lu,Mo,recon,more"""
    assert notes(text, event_of(1)) == {
        1: "It stands above the titles.",
        3: "a is already in the event.",
        5: "“Zerg rush” is no Force Disposition, so it has none yet.",
        6: "NEW is also in row 5.",
        7: "It has no team name.",
        8: "It has no team name, so it is named after its players.",
        9: f"“{'x' * 40}…” is longer than 40 letters.",
        10: "It repeats the titles.",
        12: "It has more cells than there are titles: check that none has slipped.",
    }
    names = [each.name for each in read_teams(text, event_of(1)).teams]
    assert names == ["New", "Hal & Ivy", '"Stray', "Last"]


def test_the_organiser_can_overrule_the_columns():
    teams = read_teams("Ann,Bo,Wolves", EMPTY, ["player 1", "player 2", "team"]).teams
    assert teams == [Team("Wolves", ("Ann", "Bo"))]


def test_teams_past_the_limit_are_named_and_a_huge_sheet_is_refused():
    assert notes("\n".join(f"T{each}" for each in range(513))) == {
        513: "An event takes 512 teams at most."
    }
    for text, cause in (("a\n" * 5001, "5,000 rows"), ("a," * 61, "60 columns")):
        with pytest.raises(ValueError, match=cause):
            read_teams(text, EMPTY)


@pytest.mark.parametrize(
    ("raw", "cause"), [(b"PK\x03\x04xl/", "save it as CSV"), (b"\x89PNG\0\0", "not a text file")]
)
def test_a_file_of_another_kind_is_refused(tmp_path, raw, cause):
    (tmp_path / "teams").write_bytes(raw)
    with pytest.raises(BadFile, match=cause):
        sheet_text(tmp_path / "teams")

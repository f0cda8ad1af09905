"""A battle is kept at a fixed place, and its result is applied once, whenever the app is killed."""

from contextlib import closing

import pytest

import wartable
from tests.campaign.club import Club
from tests.storage.campaign.kept import stored
from tests.storage.save_games import play, played, record
from wartable import BadFile, IllegalChoice
from wartable.campaign.changes import Handed
from wartable.practice.bot_battles import fight
from wartable.storage import shelf
from wartable.storage.autosave import Autosave
from wartable.storage.campaign.files import CampaignFile


class Killed(Exception):
    pass


def duel(*, begun=True):
    club = Club()
    for gang in (0, 1):
        club.hire(gang, "leader", "shotgun")
        club.set(Handed(gang, f"Gang {gang}", f"Bot {gang}", "easy"))
    if begun:
        club.meeting("tunnel-skirmish")
    club.play()
    return club.campaign.fork()


def fought(file, path=None, report=None):
    campaign = file.campaign
    terms = campaign.lists, campaign.books, 0, campaign.seed
    return fight(*terms, path or file.battle_path(0), report, strict=True)


def test_a_battle_killed_midway_and_again_at_its_end_gives_one_and_the_same_result(tmp_path):
    def kill(progress):
        if progress.round == 2:
            raise Killed

    path = stored(duel())
    with CampaignFile.open(path) as file:
        unbroken = fought(file, tmp_path / "unbroken.wartable")
        with pytest.raises(Killed):
            fought(file, report=kill)
    with CampaignFile.open(path) as file:
        assert file.load_battle(0).state.round == 2
        told = []
        assert fought(file, report=told.append) == unbroken
        assert (told[0].round, told[-1].share) == (2, 1)
    with CampaignFile.open(path) as file:
        assert file.load_battle(0).over
        file.campaign.choose(fought(file))
        file.write()
    with CampaignFile.open(path) as file:
        assert file.campaign.books.meetings[0].report == unbroken
        with pytest.raises(IllegalChoice):
            file.campaign.choose(unbroken)
        assert file.load_battle(0).over
    assert [each.name for each in file.battle_path(0).parent.iterdir()] == ["0.wartable"]


def test_a_fixed_autosave_carries_on_at_its_path_and_is_not_among_the_saves(tmp_path):
    path = tmp_path / "battles" / "4.wartable"
    with closing(Autosave(game := played(5), path, fixed=True)) as autosave:
        autosave.write(game)
    before = path.read_bytes()
    with closing(Autosave(game := wartable.load(path), path, fixed=True)) as autosave:
        autosave.write(play(game, 5))
    assert path.read_bytes().startswith(before)
    assert record(wartable.load(path)) == record(game)
    assert not shelf.list_saves()


def test_a_fixed_autosave_sets_another_game_aside_unless_it_is_being_played(tmp_path):
    path, first, second = tmp_path / "0.wartable", played(5, seed=1), played(5, seed=2)
    with closing(Autosave(first, path, fixed=True)) as theirs:
        theirs.write(first)
        ours = Autosave(second, path, fixed=True)
        with pytest.raises(OSError, match="played elsewhere"):
            ours.write(second)
    with closing(ours):
        ours.write(second)
    assert wartable.load(path).seed == 2
    assert wartable.load(tmp_path / "0-earlier-1.wartable").seed == 1


def test_a_damaged_battle_is_named_and_can_be_set_aside():
    with CampaignFile.create(duel()) as file:
        file.battle_path(0).parent.mkdir()
        file.battle_path(0).write_text("Scribbles")
        with pytest.raises(BadFile, match=r"0\.wartable: this is not a Wartable save"):
            fought(file)
        file.discard_battle(0)
        assert file.load_battle(0) is None
    assert file.battle_path(0).with_stem("0-earlier-1").read_text() == "Scribbles"


def test_a_battle_whose_meeting_the_ledger_has_lost_is_not_taken_for_the_next():
    with CampaignFile.create(duel(begun=False)) as file:
        wartable.save(played(1), file.battle_path(0))
    with CampaignFile.open(file.path) as file:
        assert file.load_battle(0) is None

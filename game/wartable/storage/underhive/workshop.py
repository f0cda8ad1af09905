"""The kinds of file that a player can add to Underhive and its campaign."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from wartable.engine.game import Game
from wartable.engine.words import counted
from wartable.storage import folders
from wartable.storage.campaign import lists
from wartable.storage.campaign.list_entries import LISTS
from wartable.storage.entries import LARGEST_FILE, Entry, as_id, headings
from wartable.storage.files import files_in, read_text
from wartable.storage.underhive import maps, rosters, tiles
from wartable.storage.underhive.content import check_file, load_content, own_folder, recognises
from wartable.storage.underhive.dialect import CONTENT
from wartable.storage.underhive.layers import SHIPPED
from wartable.storage.underhive.roster_format import read_roster
from wartable.storage.workshop.copying import Ids, Written, file_name, quoted, with_keys
from wartable.storage.workshop.entry_kind import EntryKind, Given, Topic, renamed
from wartable.storage.workshop.force_kinds import RosterKind
from wartable.storage.workshop.kinds import Change, Draft, Held, Kind, Pattern, Trial
from wartable.storage.workshop.map_kind import MapKind
from wartable.underhive.content import Catalogue, Map, Tile
from wartable.underhive.lists.roster import LONGEST_NAME

_SHIPPED_MAPS = folders.MAPS / "underhive"
_SURE = 4
"""It outranks every claim that rests on a word which other rulesets' files have too."""


def _copy_weapon(weapon: Written, name: str, ids: Ids) -> list[str]:
    id_ = ids.new(name)
    copy = weapon.setting(id=id_, name=name, rule=None, approximate=None).text
    shelf = "wargear" if weapon.keys["kind"] == "grenade" else "weapons"
    return [
        f"{copy}\n# Every House that sells this one, yours too, sells the new one at its price.\n"
        f"sold_with = {quoted(weapon.id)}",
        "# For another House, or another price, take the # off the next three lines.\n"
        f'# [[houses]]\n# id = "goliath"\n# {shelf}.{quoted(id_)} = 20',
    ]


def _copy_house_list(entry: Written, name: str, ids: Ids) -> list[str]:
    houses = {as_id(each.name): id_ for id_, each in load_content().houses.items()}
    return [entry.setting(id=houses.get(as_id(name), entry.id)).text]


def _listed_house(entry: Entry) -> str:
    house = load_content().houses.get(entry["id"])
    return house.name if house and "recruits" in entry and "access" in entry else ""


def _trial(given: Given, content: Catalogue) -> Trial | None:
    if given["scenario"]:
        return Trial({"scenario": given["scenario"][0]})
    return Trial({"setup": "full"}) if given["tactic"] else None


def _tile_facts(tile: Tile) -> str:
    return f"{counted(len(tile.pitfalls), 'pitfall')}, {counted(len(tile.sludge), 'pool')}"


def _is_laid(tile: Tile, game: Game) -> bool:
    return any(each.tile == tile.id for each in game.state.terrain.tiles)


def _map_facts(map_: Map) -> str:
    return f"{counted(len(map_.terrain.tiles), 'tile')}, {map_.board} board"


@dataclass(frozen=True, kw_only=True, eq=False)
class _Maps(Kind):
    def read(self, path: Path, content: Any) -> Held:
        map_ = maps.read_map(path, content.tiles)
        suited = [
            each
            for each in content.scenarios.values()
            if each.board == map_.board and len(map_.terrain.tiles) in each.tiles
        ]
        replaces = (_SHIPPED_MAPS / f"{map_.id}{self.suffix}").exists()
        summary = "Replaces the shipped map" if replaces else "Adds a map"
        summary += (
            f", for {', '.join(each.name for each in suited)}."
            if suited
            else ", but no scenario takes this many tiles on this board."
        )
        change = Change(summary.split()[0], self.noun, map_.name, _map_facts(map_))
        trial = Trial({"scenario": suited[0].id, "battlefield": map_.id}) if suited else None
        return Held(map_.name, summary, (change,), trial, (content, map_))

    def patterns(self) -> list[Pattern]:
        content = load_content(own=False)
        outcome = "A new map: a short text that lays out tiles and sets pieces on them."
        return [
            Pattern(
                self.noun,
                each.name,
                _map_facts(each),
                outcome,
                partial(self._copy, each),
                subject=(content, each),
            )
            for each in content.maps.values()
        ]

    def _copy(self, map_: Map, name: str) -> Draft:
        text = read_text(_SHIPPED_MAPS / f"{map_.id}{self.suffix}", LARGEST_FILE)
        taken = [each.stem for each in files_in(_SHIPPED_MAPS, self.suffix)]
        stem = file_name(name, self.folder(), self.suffix, taken)
        return Draft(self, stem, f"{with_keys(text, name=name)}\n".encode())


def _muster(path: Path, content: Catalogue) -> tuple[str, list[Change]]:
    roster = read_roster(path, content)
    ranks = [(each.rank.capitalize(), each.name) for each in roster.fighters]
    return roster.name, [Change("Adds", rank, name or rank) for rank, name in ranks]


def _is_gang(path: Path) -> int:
    keys = headings(path)
    return _SURE * ("house" in keys and "id" not in keys)


_ENTRIES: EntryKind = EntryKind(
    ruleset="underhive",
    noun="content file",
    title="Weapons, Houses, cards and scenarios",
    icon="pistol",
    folder=own_folder,
    load=load_content,
    claims=recognises,
    dialect=CONTENT,
    shipped=SHIPPED,
    manual="docs/gangs.md",
    trial=_trial,
    is_built_from=True,
    topics={
        "weapon": Topic(
            "weapon",
            "weapons",
            "A new weapon, sold in the gang builder by every House that sells the original.",
            _copy_weapon,
            lambda weapon: str(weapon.keys["kind"]).capitalize(),
        ),
        "house": Topic(
            "House",
            "Houses",
            "A new House, for the gang builder. Campaigns need a House list of the same name.",
            renamed,
        ),
        "tactic": Topic(
            "Tactics card", "Tactics cards", "A new card, which joins the deck.", renamed
        ),
        "scenario": Topic("scenario", "scenarios", "A new scenario, on the same rules.", renamed),
        "perk": Topic(
            "skill or gear",
            "skills or gear",
            group=lambda perk: perk.id.partition(".")[0].capitalize(),
        ),
    },
)
KINDS = (
    _ENTRIES,
    MapKind(
        ruleset="underhive",
        noun="tile",
        title="Tiles",
        icon="view-grid",
        folder=own_folder,
        load=load_content,
        claims=recognises,
        shipped=_SHIPPED_MAPS / "tiles",
        read_map=tiles.read_tile,
        facts=_tile_facts,
        trial=lambda tile, content: Trial({}, partial(_is_laid, tile)),
    ),
    _Maps(
        ruleset="underhive",
        noun="map",
        title="Maps",
        icon="map",
        folder=lambda: own_folder() / "maps",
        load=load_content,
        claims=lambda path: _SURE * maps.is_map(path),
    ),
    RosterKind(
        ruleset="underhive",
        noun="gang",
        title="Gangs",
        icon="account-group",
        folder=rosters.roster_folder,
        load=load_content,
        claims=_is_gang,
        shipped=SHIPPED / "gangs",
        longest_name=LONGEST_NAME,
        check=check_file,
        muster=_muster,
        filed=rosters.filed,
        trial=lambda id_, content: Trial({"gangs": [id_, next(iter(content.gangs))]}),
    ),
    EntryKind(
        ruleset="underhive",
        noun="campaign list",
        title="Campaign lists",
        icon="flag-variant",
        folder=lists.own_folder,
        load=lists.load_lists,
        claims=lambda path: _SURE * lists.recognises(path),
        dialect=LISTS,
        shipped=lists.SHIPPED,
        manual="docs/campaign-files.md",
        topics={
            "hireling": Topic(
                "hireling", "hirelings", "A new hireling, for new campaigns.", renamed
            ),
            "House list": Topic(
                "House list",
                "House lists",
                "Named after a House of yours, it is that House’s campaign list. "
                "With any other name, it corrects the original.",
                _copy_house_list,
                added=_listed_house,
            ),
            "ware": Topic("Trading Post ware", "Trading Post wares"),
            "skill set": Topic("skill set", "skill sets"),
        },
    ),
)

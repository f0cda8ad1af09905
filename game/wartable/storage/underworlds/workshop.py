"""The kinds of file that a player can add to Underworlds."""

import re
from collections.abc import Mapping
from dataclasses import replace

from wartable.engine.words import counted
from wartable.storage import folders
from wartable.storage.decks.deck import Deck
from wartable.storage.underworlds.boards import read_board
from wartable.storage.underworlds.content import load_content, own_folder, recognises
from wartable.storage.underworlds.entries import DIALECT
from wartable.storage.workshop.copying import Ids, Written, entry_text
from wartable.storage.workshop.entry_kind import EntryKind, Given, Topic
from wartable.storage.workshop.force_kinds import DeckKind
from wartable.storage.workshop.kinds import Trial
from wartable.storage.workshop.map_kind import MapKind
from wartable.underworlds.boards import Board
from wartable.underworlds.content import Catalogue
from wartable.underworlds.decks import OBJECTIVE_DECK, SMALLEST_POWER_DECK, deck_faults

_ID_KEYS = ("id", "warband", "fighters", "objectives", "power", "restricted", "becomes")
_NOT_PRINTED: dict[str, None] = dict.fromkeys(("approximate", "set", "number"))
_LONGEST_PREFIX = 16
_SURE = 5
"""Its headings outrank a claim that rests on a word which starts a line of a card's text."""


def _moved(entry: Written, ids: Mapping[str, str]) -> Written:
    """Under new ids, which its phrases use too, and no longer a printed card."""
    entry = entry.setting(**_NOT_PRINTED).referring(ids, *_ID_KEYS)
    text = re.sub(r"\bnamed ([\w-]+)", lambda old: f"named {ids.get(old[1], old[1])}", entry.text)
    return replace(entry, text=text)


def _with_second_form(fighter: Written) -> list[Written]:
    second = fighter.keys.get("becomes")
    return [fighter, CONTENT.originals("fighter")[second]] if second else [fighter]


def _warband_of(fighter: Written) -> Written | None:
    warbands = CONTENT.originals("warband").values()
    return next((each for each in warbands if fighter.id in each.keys["fighters"]), None)


def _copy_warband(warband: Written, name: str, ids: Ids) -> list[str]:
    fighters, cards = CONTENT.originals("fighter"), CONTENT.originals("card").values()
    parts = [form for id_ in warband.keys["fighters"] for form in _with_second_form(fighters[id_])]
    parts += [each for each in cards if each.keys.get("warband") == warband.id]
    new = {warband.id: ids.new(name)}
    new |= {each.id: ids.new(f"{new[warband.id][:_LONGEST_PREFIX]}-{each.id}") for each in parts}
    whole = [warband.setting(name=name, short_name=name), *parts]
    return [_moved(each, new).text for each in whole]


def _copy_fighter(fighter: Written, name: str, ids: Ids) -> list[str]:
    """It takes the original's place among its comrades, in a warband with universal cards."""
    first, *second = _with_second_form(fighter)
    new = {first.id: ids.new(name)} | {each.id: ids.new(f"{name}-{each.id}") for each in second}
    old = _warband_of(fighter)
    universal = [each for each in load_content(own=False).cards.values() if not each.warband]
    half = SMALLEST_POWER_DECK // 2
    warband = {
        "id": ids.new(f"{name}-band"),
        "name": f"{name}’s Band",
        "fighters": [new.get(each, each) for each in (old.keys["fighters"] if old else [first.id])],
        "objectives": [each.id for each in universal if each.type == "objective"][:OBJECTIVE_DECK],
        "power": [
            *[each.id for each in universal if each.gambit][:half],
            *[each.id for each in universal if each.type == "upgrade"][:half],
        ],
    }
    forms = [first.setting(name=name, title=None, reserve=None), *second]
    return [*(_moved(each, new).text for each in forms), entry_text("warband", warband)]


def _copy_card(card: Written, name: str, ids: Ids) -> list[str]:
    return [card.setting(id=ids.new(name), name=name, **_NOT_PRINTED).text]


def _card_group(card: Written) -> str:
    owner = CONTENT.originals("warband").get(card.keys.get("warband", ""))
    return f"{owner.name if owner else 'Universal'}, {card.keys['type']}"


def _trial(given: Given, content: Catalogue) -> Trial | None:
    """With the warband that the file is about, and in its decks any cards that the file adds."""
    cards = [content.cards[each] for each in given["card"]]
    owners = [
        *given["warband"],
        *(id_ for id_, each in content.warbands.items() if {*given["fighter"]} & {*each.fighters}),
        *(each.warband for each in cards if each.warband),
        *content.warbands,
    ]
    warband = content.warbands[owners[0]]
    deck = Deck("underworlds", warband.name, warband.id, (*warband.objectives, *warband.power))
    held = list(deck.cards)
    for card in (each for each in cards if each.id not in deck.cards):
        for old in (
            each for each in deck.cards[::-1] if each in held and each not in given["card"]
        ):
            swapped = [content.cards[card.id if each == old else each] for each in held]
            goals = [each.id for each in swapped if each.type == "objective"]
            power = [each.id for each in swapped if each.type != "objective"]
            if not any(deck_faults(content, owners[0], goals, power)):
                held = [each.id for each in swapped]
                break
    return Trial({}, deck=replace(deck, cards=tuple(held)))


def _board_facts(board: Board) -> str:
    return (
        f"{len(board.blocked)} blocked, {counted(len(board.lethal), 'lethal hex', 'lethal hexes')}"
    )


CONTENT: EntryKind = EntryKind(
    ruleset="underworlds",
    noun="content file",
    title="Warbands, fighters and cards",
    icon="account-group",
    folder=own_folder,
    load=load_content,
    claims=lambda path: _SURE * recognises(path),
    dialect=DIALECT,
    shipped=folders.ASSETS / "content" / "underworlds",
    manual="docs/content.md",
    trial=_trial,
    shares_ids_with=lambda: (folders.ASSETS / "content" / "arena", folders.content() / "arena"),
    topics={
        "warband": Topic(
            "warband",
            "warbands",
            "A new warband, with its own copy of every fighter and card.",
            _copy_warband,
        ),
        "fighter": Topic(
            "fighter",
            "fighters",
            "A new fighter, for the Arena and for a new warband of the original’s comrades.",
            _copy_fighter,
            group=lambda fighter: warband.name if (warband := _warband_of(fighter)) else "",
            offered=lambda fighter: _warband_of(fighter) is not None,
        ),
        "card": Topic(
            "card", "cards", "A new card, for the deck builder.", _copy_card, _card_group
        ),
    },
)
BOARDS = MapKind(
    ruleset="underworlds",
    noun="board",
    title="Boards",
    icon="hexagon-multiple",
    folder=own_folder,
    load=load_content,
    claims=recognises,
    shipped=folders.MAPS / "underworlds",
    read_map=read_board,
    facts=_board_facts,
    trial=lambda board, content: Trial({"boards": [board.id, next(iter(content.boards))]}),
    properties={"collection": "Your own", "approximate": None},
)
KINDS = (
    CONTENT,
    BOARDS,
    DeckKind(
        ruleset="underworlds", folder=lambda: folders.decks() / "underworlds", load=load_content
    ),
)

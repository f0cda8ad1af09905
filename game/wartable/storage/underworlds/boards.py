"""Game boards, read from hexagonal Tiled maps."""

from collections import Counter
from functools import cache

from wartable.errors import BadFile
from wartable.geometry.hexes import Hex, across, shifted
from wartable.storage.files import FilePath, stem_of
from wartable.storage.folders import MAPS
from wartable.storage.tiled import Cell, HexMap, Property, read_hex_map
from wartable.storage.validation import did_you_mean
from wartable.underworlds.boards import BOARD_HEXES, STARTING_HEXES, Board

LONGEST_NAME = 60

_FOLDER = MAPS / "underworlds"
_CORE_SET = ("hive-of-sacrifice", "ambertrap-nest", "pool-of-fangs", "menhirs-of-binding")
_KINDS = ("open", "starting", "blocked", "lethal")
_SHAPE = f"a board is {len(BOARD_HEXES)} hexes in lines of 8, 7, 8, 7 and 8"


def read_board(path: FilePath) -> Board:
    """Read one board face. Its id is the name of the file, in lower case."""
    drawn = read_hex_map(path, spare_tilesets=_FOLDER)
    cells = _find_board(drawn, path)
    hexes: dict[str, list[Hex]] = {kind: [] for kind in _KINDS}
    for hex_, cell in cells.items():
        hexes[_kind(drawn, cell, path)].append(hex_)
    if (count := len(hexes["starting"])) != STARTING_HEXES:
        cause = f"a board needs exactly {STARTING_HEXES} starting hexes, and this has {count}"
        found = "; ".join(str(cells[hex_]) for hex_ in hexes["starting"])
        raise BadFile(path, f"{cause} ({found})" if found else cause)

    stem = stem_of(path)
    properties = {name.strip().lower(): value for name, value in drawn.properties.items()}
    return Board(
        id=stem.lower(),
        name=_text(properties, "name", path) or stem[:LONGEST_NAME],
        starting=tuple(hexes["starting"]),
        blocked=tuple(hexes["blocked"]),
        lethal=tuple(hexes["lethal"]),
        collection=_text(properties, "collection", path),
        approximate=_flag(properties, "approximate", path),
    )


def shipped_boards() -> dict[str, Board]:
    """The boards that come with Wartable, by id: Direchasm's four, then the rest from A to Z."""
    return {board.id: board for board in _shipped()}


@cache
def _shipped() -> tuple[Board, ...]:
    others = sorted({path.stem for path in _FOLDER.glob("*.tmx")} - set(_CORE_SET))
    return tuple(read_board(_FOLDER / f"{id_}.tmx") for id_ in (*_CORE_SET, *others))


def _find_board(drawn: HexMap, path: FilePath) -> dict[Hex, Cell]:
    """The cell that holds each hex of the board, wherever on the map it was drawn."""
    if not len(BOARD_HEXES) / 2 <= len(drawn.tiles) <= len(BOARD_HEXES) * 2:
        raise BadFile(path, f"{_SHAPE}, but this map's visible layers have {len(drawn.tiles)}")
    # Each painted cell votes for every position of the board that would cover it.
    votes = Counter(
        (across(painted) - across(hex_), painted.row - hex_.row)
        for painted in map(drawn.hex_at, drawn.tiles)
        for hex_ in BOARD_HEXES
    )
    position = max(votes, key=votes.__getitem__)
    cells = {hex_: drawn.cell_at(shifted(hex_, *position)) for hex_ in BOARD_HEXES}
    for cell in drawn.tiles:
        if cell not in cells.values():
            raise BadFile(path, f"this hex is outside the board: {_SHAPE}", str(cell))
    for cell in cells.values():
        if cell not in drawn.tiles:
            raise BadFile(path, f"a hex is missing here: {_SHAPE}", str(cell))
    return cells


def _kind(drawn: HexMap, cell: Cell, path: FilePath) -> str:
    kind = drawn.tiles[cell].strip().lower()
    if kind in _KINDS:
        return kind
    fault = f'has the class "{kind[:LONGEST_NAME]}"' if kind else "has no class"
    advice = did_you_mean(kind, _KINDS) or (
        f"; in the tileset, set its Class (Type in Tiled 1.8) to one of {', '.join(_KINDS)}"
    )
    raise BadFile(path, f"this tile {fault}{advice}", str(cell))


def _text(properties: dict[str, Property], name: str, path: FilePath) -> str:
    text = " ".join(str(properties.get(name, "")).split())
    if len(text) > LONGEST_NAME:
        cause = f"it is longer than {LONGEST_NAME} characters"
        raise BadFile(path, cause, f'custom property "{name}"')
    return text


def _flag(properties: dict[str, Property], name: str, path: FilePath) -> bool:
    word = str(properties.get(name, "")).strip().lower()
    if word not in ("true", "yes", "1", "false", "no", "0", ""):
        raise BadFile(path, "it must be true or false", f'custom property "{name}"')
    return word in ("true", "yes", "1")

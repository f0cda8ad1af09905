"""Write small Tiled maps for tests."""

TILES = {"_": 0, ".": 1, "S": 2, "#": 3, "L": 4}
CLASSES = (
    '<tile id="0" type="open"/><tile id="1" type="starting"/>'
    '<tile id="2" type="blocked"/><tile id="3" type="lethal"/>'
)
EMBEDDED = f'<tileset firstgid="1" name="hexes">{CLASSES}</tileset>'


def grid(diagram):
    """Rows of tile ids, from symbols in Tiled's own columns and rows; `_` is an empty cell."""
    rows = [[TILES[symbol] for symbol in line.split()] for line in diagram.strip().splitlines()]
    width = max(map(len, rows))
    return [row + [0] * (width - len(row)) for row in rows]


def layer(rows, attributes=""):
    csv = ",\n".join(",".join(map(str, row)) for row in rows)
    return f'<layer name="hexes" {attributes}><data encoding="csv">\n{csv}\n</data></layer>'


def write_map(path, rows, *, layers=None, tilesets=EMBEDDED, properties="", **settings):
    settings = {
        "orientation": "hexagonal",
        "staggeraxis": "y",
        "staggerindex": "odd",
        "width": len(rows[0]),
        "height": len(rows),
    } | settings
    attributes = " ".join(f'{name}="{value}"' for name, value in settings.items())
    path.write_text(
        f'<?xml version="1.0" encoding="UTF-8"?>\n<map {attributes}>\n'
        f"<properties>{properties}</properties>\n{tilesets}\n{layers or layer(rows)}\n</map>\n",
        encoding="utf-8",
    )
    return path

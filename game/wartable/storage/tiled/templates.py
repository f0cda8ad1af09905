"""Objects that are made from templates."""

from collections.abc import Sequence
from pathlib import Path
from xml.etree.ElementTree import Element

from wartable.errors import BadFile
from wartable.storage.files import FilePath
from wartable.storage.tiled.document import class_of, linked_file, read_xml
from wartable.storage.tiled.tilesets import Tileset, read_tilesets

MAX_TEMPLATES = 32
MAX_TEMPLATE_BYTES = 50_000

_DETACH = "right-click what is made from it and choose Detach"


class Templates:
    """Those of one map, each read once."""

    def __init__(self, path: FilePath, tilesets: Sequence[Tileset], spares: Path | None) -> None:
        self._path, self._tilesets, self._spares = path, tilesets, spares
        self._read: dict[str, tuple[Element, Sequence[Tileset]]] = {}

    def detached(self, node: Element) -> tuple[Element, Sequence[Tileset]]:
        """The object laid over its template, and the tilesets that its tile is from."""
        if not (source := node.get("template")):
            return node, self._tilesets
        model, tilesets = self._template(source)
        whole = Element("object", model.attrib | node.attrib)
        whole.set("class", class_of(node) or class_of(model))
        whole.extend([*model.findall("properties"), *node.findall("properties")])
        whole.extend(_shape(node) or _shape(model))
        return whole, self._tilesets if node.get("gid") else tilesets

    def _template(self, source: str) -> tuple[Element, Sequence[Tileset]]:
        if source not in self._read:
            if len(self._read) == MAX_TEMPLATES:
                raise BadFile(self._path, f"the map uses more than {MAX_TEMPLATES} templates")
            file = linked_file("template", source, self._path, _DETACH)
            root = read_xml(file, "template", MAX_TEMPLATE_BYTES)
            if (model := root.find("object")) is None or len(root.findall("tileset")) > 1:
                raise BadFile(file, "this is not a Tiled template")
            for key in ("id", "x", "y"):  # Tiled takes these from the map alone.
                model.attrib.pop(key, None)
            self._read[source] = model, read_tilesets(root, file, self._spares)
        return self._read[source]


def _shape(node: Element) -> list[Element]:
    return [child for child in node if child.tag != "properties"]

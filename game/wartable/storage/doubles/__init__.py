"""The Doubles' datasheets, layouts, mission cards and army lists."""

from wartable.storage.doubles.content import layout_for, load_content, own_folder

__all__ = ["layout_for", "load_content", "own_folder"]

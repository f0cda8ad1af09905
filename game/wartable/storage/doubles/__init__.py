"""The Doubles' datasheets, layouts, mission cards and army lists."""

from wartable.storage.doubles.content import (
    check_file,
    layout_for,
    load_content,
    own_folder,
    recognises,
)
from wartable.storage.doubles.reference import reference_entries

__all__ = [
    "check_file",
    "layout_for",
    "load_content",
    "own_folder",
    "recognises",
    "reference_entries",
]

"""Underhive's content files, rosters, tiles and maps."""

from wartable.storage.underhive.content import check_file, load_content, own_folder, recognises
from wartable.storage.underhive.reference import reference_entries

__all__ = ["check_file", "load_content", "own_folder", "recognises", "reference_entries"]

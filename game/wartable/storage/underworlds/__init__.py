"""Underworlds' content files and boards."""

from wartable.storage.underworlds.content import check_file, load_content, own_folder, recognises
from wartable.storage.underworlds.reference import reference_entries

__all__ = ["check_file", "load_content", "own_folder", "recognises", "reference_entries"]

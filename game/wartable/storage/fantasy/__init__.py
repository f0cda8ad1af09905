"""The fantasy battle's content files, armies and battlefields."""

from wartable.storage.fantasy.content import check_file, load_content, own_folder, recognises
from wartable.storage.fantasy.reference import reference_entries

__all__ = ["check_file", "load_content", "own_folder", "recognises", "reference_entries"]

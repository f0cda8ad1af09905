"""Underworlds' content files and boards."""

from wartable.storage.underworlds.content import check_file, load_content, own_folder

__all__ = ["check_file", "load_content", "own_folder"]

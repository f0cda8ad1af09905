"""Tabletop wargames with the rules enforced. What docs/library.md lists is public; no more is."""

from wartable.api import bot, load, new_game, save
from wartable.engine.game import Game
from wartable.errors import BadFile, IllegalChoice

__all__ = ["BadFile", "Game", "IllegalChoice", "bot", "load", "new_game", "save"]

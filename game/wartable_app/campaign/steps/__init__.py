"""The guided sequences, the form for a battle fought with miniatures, and ransoms."""

from wartable_app.campaign.steps.by_hand.screen import HandEntryScreen
from wartable_app.campaign.steps.ransom import RansomScreen
from wartable_app.campaign.steps.screen import SequenceScreen

__all__ = ["HandEntryScreen", "RansomScreen", "SequenceScreen"]

"""Runs a campaign's gangs between battles, and fights their battles."""

from wartable.bots.campaign.steward import Steward

__all__ = ["Steward"]

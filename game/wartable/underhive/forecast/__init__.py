"""The odds of an attack, worked out exactly from the rules' own numbers. Nothing is changed."""

from wartable.underhive.forecast.chances import check_chance, leap_risks
from wartable.underhive.forecast.close_combat import (
    ChargeForecast,
    StrikeForecast,
    charge_forecast,
    strike_forecast,
)
from wartable.underhive.forecast.harm import Fate
from wartable.underhive.forecast.shots import ShotForecast, shot_forecast

__all__ = [
    "ChargeForecast",
    "Fate",
    "ShotForecast",
    "StrikeForecast",
    "charge_forecast",
    "check_chance",
    "leap_risks",
    "shot_forecast",
    "strike_forecast",
]

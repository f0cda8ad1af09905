"""The package's own projection of damage, as an independent check on the attack sequence."""

from typing import NamedTuple

from wartable.storage.doubles.kdc.source import first, records

STAGES = "attacks", "hits", "wounds", "damage"


class Trial(NamedTuple):
    """Ids are a faction's and a record's, with a slash between."""

    weapon: str
    profile: int
    firers: int
    target: str
    models: int
    half_range: bool
    cover: bool
    stationary: bool
    charged: bool


def weapon_ids() -> list[str]:
    return sorted({f"{each['faction_id']}/{each['id']}" for each in records("weapons")})


def target_ids() -> list[str]:
    """The datasheets whose models all have one profile."""
    plain = (each for each in records("units") if len(each["profiles"]) == 1)
    return sorted({f"{each['faction_id']}/{each['id']}" for each in plain})


def projected(trial: Trial) -> dict[str, float]:
    """The mean at each of `STAGES`, with no abilities but the weapon's and no damage wasted."""
    from wh40kdc import crunch

    (maker, weapon), (faction, unit) = trial.weapon.split("/"), trial.target.split("/")
    cover = {"source": {"kind": "manual", "label": "cover"}, "contribution": {"type": "cover"}}
    result = crunch(
        {
            "attacker": {
                "weapon": first("weapons", faction_id=maker, id=weapon),
                "profileIndex": trial.profile,
            },
            "target": {
                "unit": first("units", faction_id=faction, id=unit),
                "profileIndex": 0,
                "modelCount": trial.models,
            },
            "modelsFiring": trial.firers,
            "buffs": [cover] * trial.cover,
            "context": {
                "withinHalfRange": trial.half_range,
                "attackerStationary": trial.stationary,
                "attackerCharged": trial.charged,
            },
        }
    )
    return {each["name"]: each["expected"] for each in result["stages"] if each["name"] in STAGES}

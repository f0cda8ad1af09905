"""Lists the player's campaigns quickly, from the first and last line of each."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from urllib.parse import unquote

from wartable.errors import BadFile
from wartable.storage import locks
from wartable.storage.campaign.layout import CAMPAIGNS, is_campaign
from wartable.storage.campaign.lines import glance, showable
from wartable.storage.dossiers import lock_path

__all__ = ["CampaignInfo", "delete_campaign", "is_campaign", "is_shelved", "list_campaigns"]

is_shelved, delete_campaign = CAMPAIGNS.is_shelved, CAMPAIGNS.delete


@dataclass(frozen=True, slots=True)
class CampaignInfo:
    """With a `problem`, the fields after it keep their defaults."""

    path: Path
    name: str
    modified: datetime
    """When its ledger, or one of its battles, was last written."""
    in_use: bool
    """Whether a window has it open."""
    problem: str | None = None
    """Why it cannot be opened. Damage between the first and last lines shows only on opening."""
    stage: str = ""
    gangs: tuple[str, ...] = ()
    """The names of those in this Turf War."""
    battles: int = 0


def list_campaigns() -> list[CampaignInfo]:
    """Newest first."""
    infos = CAMPAIGNS.listed(_described)
    return sorted(infos, key=lambda info: (info.modified, info.path), reverse=True)


def _described(path: Path) -> CampaignInfo:
    times = [path.stat().st_mtime]
    with suppress(OSError):
        times += [each.stat().st_mtime for each in (path.parent / "battles").iterdir()]
    modified, in_use = datetime.fromtimestamp(max(times)), locks.is_taken(lock_path(path.parent))
    try:
        name, stage, gangs, battles, _ = glance(path)
    except BadFile as error:
        name = showable(unquote(path.parent.name))
        return CampaignInfo(path, name, modified, in_use, error.cause)
    return CampaignInfo(path, name, modified, in_use, None, stage, gangs, battles)

"""What lies where in a campaign's folder, and how its file is known. See docs/campaign-files.md."""

from pathlib import Path

from wartable.storage import folders
from wartable.storage.dossiers import Dossiers
from wartable.storage.save_reader import SUFFIX

FORMAT = "wartable-campaign"
LEDGER = "campaign.jsonl"
MAX_BYTES = 100_000_000
MAX_ENTRIES = 500_000

CAMPAIGNS = Dossiers("campaign", LEDGER, FORMAT, folders.campaigns)
ledger_path, is_campaign = CAMPAIGNS.main_path, CAMPAIGNS.recognises


def battle_path(folder: Path, meeting: int) -> Path:
    return folder / "battles" / f"{meeting}{SUFFIX}"


def draft_path(folder: Path, meeting: int) -> Path:
    return folder / "drafts" / f"{meeting}.json"

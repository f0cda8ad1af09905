"""All that `wartable check` asks of a campaign."""

from wartable.campaign import audit, telling
from wartable.campaign.books import Stage
from wartable.engine.words import counted
from wartable.errors import BadFile
from wartable.storage import saves
from wartable.storage.campaign.layout import battle_path, ledger_path
from wartable.storage.campaign.reader import read
from wartable.storage.files import FilePath

_FAULTS_SHOWN = 5


def check_campaign(path: FilePath) -> str:
    """Says what a campaign holds, or raises BadFile. Battles under way are opened too."""
    path = ledger_path(path)
    campaign = read(path).campaign
    books = campaign.books
    if campaign.diverged:
        cause = (
            "today's rules play the last step of this campaign differently; it opens at the last "
            f"point where they agree ({telling.step_title(books, books.step)})"
        )
        raise BadFile(path, cause)
    if faults := audit.faults(campaign.lists, books, campaign.ledger):
        more = len(faults) - _FAULTS_SHOWN
        shown = [each.rstrip(".") for each in faults[:_FAULTS_SHOWN]]
        shown += [f"and {more} more"] * (more > 0)
        raise BadFile(path, f"its books do not balance: {'; '.join(shown)}")
    for meeting in books.meetings:
        battle = battle_path(path.parent, meeting.id)
        if meeting.stage is Stage.FIGHTING and battle.exists():
            saves.load(battle)
    gangs = counted(sum(each.active for each in books.gangs), "gang")
    battles = counted(sum(each.report is not None for each in books.meetings), "battle")
    return f"the campaign {books.name} ({telling.date(books)}; {gangs}, {battles})"

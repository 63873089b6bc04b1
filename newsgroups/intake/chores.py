from newsgroups.archive.chores import Chore
from newsgroups.intake import due

CHORES = {
    "collect": Chore("fetching", due.is_collection_due, "newsgroups.intake.collecting.collect_due"),
    "retention": Chore("jobs", due.is_retention_due, "newsgroups.stories.deleting.apply_retention"),
}

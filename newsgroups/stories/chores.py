from newsgroups.archive.chores import Chore, waiting
from newsgroups.archive.models import Stage
from newsgroups.stories import nightly

CHORES = {
    "assign": Chore("grouping", waiting(Stage.RESOLVED), "newsgroups.stories.live.assign_articles"),
    "nightly": Chore("grouping", nightly.is_due, "newsgroups.stories.nightly.run_nightly"),
}

from newsgroups.archive.chores import Chore, waiting
from newsgroups.archive.models import Stage

CHORES = {
    "index": Chore("grouping", waiting(Stage.GROUPED), "newsgroups.search.indexing.index_articles", ends_import=True),
}

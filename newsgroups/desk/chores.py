from newsgroups.archive.chores import Chore, waiting
from newsgroups.archive.models import Stage
from newsgroups.desk.alerts import sending

CHORES = {
    "alert": Chore("grouping", waiting(Stage.INDEXED), "newsgroups.desk.alerts.raising.raise_alerts", ends_import=True),
    "deliver": Chore("fetching", sending.any_due, "newsgroups.desk.alerts.sending.send_due"),
}

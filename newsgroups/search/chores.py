from newsgroups.archive.chores import Chore

CHORES: dict[str, Chore] = {}

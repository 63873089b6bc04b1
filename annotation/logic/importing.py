"""The decisions that a gold file amounts to."""

from collections.abc import Mapping

from annotation.logic.asking import agenda
from annotation.logic.log import Entry, Origin, Verdict, ordered
from annotation.logic.plan import Plan
from annotation.logic.state import State


def file_entries(
    plan: Plan, entries: list[Entry], stories: Mapping[int, str], excluded: Mapping[int, str]
) -> list[Entry]:
    """Only what is news: "different" is written where it saves a question or contradicts a decision."""
    state = State(plan.names, entries)
    found = [Entry(why, pk, origin=Origin.FILE) for pk, why in excluded.items() if pk not in state.excluded]
    firsts: dict[str, int] = {}
    for article, story in stories.items():
        if article not in state.excluded and state.root(first := firsts.setdefault(story, article)) != state.root(
            article
        ):
            found.append(Entry(Verdict.SAME, *ordered(first, article), Origin.FILE, overrules=True))
    todo = agenda(plan, State(plan.names, [*entries, *found]))
    joined = [entry.pair for entry in state.accepted if entry.verdict == Verdict.SAME]
    denied = {entry.pair for entry in entries if entry.relates and entry.verdict != Verdict.SAME}
    for left, right in [*joined, *todo.pairs[: todo.worthwhile].tolist()]:
        pair = ordered(left, right)
        if left in stories and right in stories and stories[left] != stories[right] and pair not in denied:
            found.append(Entry(Verdict.DIFFERENT, *pair, Origin.FILE))
    return found

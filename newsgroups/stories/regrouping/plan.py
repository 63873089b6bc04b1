"""Works out the moves that make the stories agree with the groups and the corrections, without making them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from newsgroups.stories.regrouping.constrain import Facts, constrain, junk_among
from newsgroups.stories.regrouping.constraints import Constraints, Corrections
from newsgroups.stories.regrouping.load import closest, load_scope
from newsgroups.stories.regrouping.proposal import New, Target

Moves = dict[int, tuple[int | None, Target | None]]
"""For each article that moves, what it leaves and what it joins."""


@dataclass(frozen=True)
class Plan:
    regrouped: Moves
    """Between groups."""
    moves: Moves
    """Between stories."""
    junk: list[int]
    """Reprints of junk that are not marked yet."""


def plan_moves(article_ids: Iterable[int] = (), groups: Mapping[int, Target | None] | None = None) -> Plan:
    """For these articles and all that they affect. `groups` gives some articles another group, or none."""
    groups = groups or {}
    scope = load_scope({*article_ids, *groups}, (group for group in groups.values() if isinstance(group, int)))
    facts, regrouped = dict(scope.facts), Moves()
    for pk in sorted(groups.keys() & facts.keys()):
        if (old := facts[pk].group) != groups[pk]:
            regrouped[pk] = (old if isinstance(old, int) else None, groups[pk])
            facts[pk] = facts[pk]._replace(group=groups[pk])
    constraints = Constraints(scope.corrections)
    junk = junk_among(facts, constraints)
    stories = [[pk for pk in story if pk not in junk] for story in constrain(facts, constraints, closest)]
    after = choose_ids(stories, facts, kept_ids(scope.corrections))
    moves = {pk: (each.story, after.get(pk)) for pk, each in sorted(facts.items()) if each.story != after.get(pk)}
    return Plan(regrouped, moves, [pk for pk in junk if not facts[pk].is_junk])


def kept_ids(corrections: Corrections) -> dict[int, int]:
    """For each tied article, the story that the newest correction put it in."""
    sides = (side for _, each in sorted(corrections.items()) for side in each)
    return {pk: side.story for side in sides if side.story for pk in side.articles}


def choose_ids(
    stories: Sequence[Sequence[int]], facts: Mapping[int, Facts], kept: Mapping[int, int]
) -> dict[int, Target]:
    """By article. A story takes the id that a correction gave it, else that of its group, else the one it has now.

    Where two want the same id for the same reason, it goes to the one with more articles that want it.
    """
    votes: defaultdict[tuple[int, Target], list[int]] = defaultdict(lambda: [0, 0, 0])
    for number, articles in enumerate(stories):
        for pk in articles:
            for reason, wanted in enumerate((kept.get(pk), facts[pk].group, facts[pk].story)):
                if wanted:
                    votes[number, wanted][reason] += 1
    chosen: dict[int, Target] = {}
    taken = set()
    for number, wanted in sorted(votes, key=votes.__getitem__, reverse=True):
        if number not in chosen and wanted not in taken:
            chosen[number] = wanted
            taken.add(wanted)
    return {pk: chosen.setdefault(number, New()) for number, articles in enumerate(stories) for pk in articles}

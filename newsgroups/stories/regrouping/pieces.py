"""Cuts a large proposal into pieces that can be written one after another, each in a short transaction."""

from collections import defaultdict
from collections.abc import Iterator

from newsgroups.base.chunks import sized_chunks
from newsgroups.base.partition import Partition
from newsgroups.stories.members import groups_of
from newsgroups.stories.regrouping.proposal import Proposal, Target
from newsgroups.stories.summary.appearances import summary_costs

PIECE = 400
"""In ordinary articles."""


def pieces(proposal: Proposal) -> Iterator[Proposal]:
    """At least one, the newest first. Articles that share a group, now or in the proposal, are in the same piece."""
    linked, firsts = Partition(), dict[Target, int]()
    for pk, group in (*proposal.groups.items(), *groups_of(proposal.groups).items()):
        linked.merge(firsts.setdefault(group, pk), pk)
    parts = defaultdict(list)
    for pk in sorted(proposal.groups, reverse=True):
        parts[linked.root(pk)].append(pk)
    costs = summary_costs(proposal.groups)
    for some in list(sized_chunks(parts.values(), lambda part: sum(costs[pk] for pk in part), PIECE)) or [[]]:
        yield Proposal({pk: proposal.groups[pk] for part in some for pk in part}, proposal.since)

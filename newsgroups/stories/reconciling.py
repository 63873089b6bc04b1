"""Changes a wanted grouping as little as the corrections and the reprints require. It makes no query."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from newsgroups.stories.corrections.bonds import Bonds, Marks, clash

NEW = 2**62
"""Groups from here up are new. Those below are the ids of stories that articles join."""


class Facts(NamedTuple):
    story: int | None
    copy_of: int | None
    is_junk: bool
    is_digest: bool


def junk_among(facts: Mapping[int, Facts], bonds: Bonds) -> set[int]:
    """A reprint of junk is junk, unless a person has set the two apart."""
    marked = {pk for pk, each in facts.items() if each.is_junk}
    copies = {pk: each.copy_of for pk, each in facts.items() if each.copy_of and each.copy_of in marked}
    return marked | {pk for pk, original in copies.items() if not clash(bonds.marks(pk), bonds.marks(original))}


def reconcile(wanted: Mapping[int, int], facts: Mapping[int, Facts], bonds: Bonds) -> dict[int, int]:
    """A group for each article that is to have one. Those in `facts` but not in `wanted` stay put if they can."""
    junk = junk_among(facts, bonds)
    homes = {pk: home for pk in sorted(facts.keys() - junk) if (home := wanted.get(pk) or facts[pk].story)}
    copies = {
        pk: original for pk in homes if (original := facts[pk].copy_of or 0) in homes and len(bonds.unit(pk)) == 1
    }
    units = defaultdict(list)
    for pk in homes:
        if pk not in copies:
            units[bonds.unit(pk)[0]].append(pk)
    company = Counter((home, facts[pk].story) for pk, home in homes.items())

    def precedence(unit: Sequence[int]) -> tuple[bool, bool, int]:
        """Where units clash, a group goes to those that are not being moved, then to most of its members."""
        is_torn = len({homes[pk] for pk in unit}) > 1
        return all(pk in wanted for pk in unit), is_torn, -company[homes[unit[0]], facts[unit[0]].story]

    seating = Seating(max(NEW, *homes.values(), 0) + 1)
    groups: dict[int, int] = {}
    for unit in sorted(units.values(), key=precedence):
        choices = by_votes(homes[pk] for pk in unit if pk not in wanted) + by_votes(homes[pk] for pk in unit)
        groups |= dict.fromkeys(unit, seating.seat(bonds.marks(unit[0]), choices))
    for pk, original in copies.items():
        groups[pk] = seating.seat(bonds.marks(pk), [groups.get(original, homes[original]), homes[pk]])
    return groups


def by_votes(groups: Iterable[int]) -> list[int]:
    return [group for group, _ in Counter(groups).most_common()]


class Seating:
    """Groups that turn away whatever clashes with what they hold."""

    def __init__(self, first_fresh: int) -> None:
        self._fresh = count(first_fresh)
        self._marks: defaultdict[int, Marks] = defaultdict(dict)
        self._overflow: defaultdict[int, list[int]] = defaultdict(list)

    def seat(self, marks: Marks, choices: Sequence[int]) -> int:
        """The first choice that will do. Those that one group turns away stay together as far as they may."""
        overflow = self._overflow[choices[0]]
        group = next((group for group in (*choices, *overflow) if not clash(marks, self._marks[group])), None)
        if group is None:
            overflow.append(group := next(self._fresh))
        self._marks[group].update(marks)
        return group

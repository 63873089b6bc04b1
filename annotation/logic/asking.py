"""What to ask next, when to stop, and how much is left."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from annotation.logic.log import Origin, Pair, Verdict, ordered
from annotation.logic.plan import MIN_SCREEN, Floats, Integers, Plan
from annotation.logic.state import State

WORTH_ASKING = 0.04
"""A question is put if it is expected to find this many same-story pairs."""
TRUST = np.diag([4.0, 1.0])
"""The precision of the belief that the model's log-odds need neither scaling nor shifting."""

Question = tuple[int, ...]
"""Two articles side by side, or more on a group screen."""


@dataclass(frozen=True)
class Agenda:
    """The open questions. Between two groups there is one, on their most alike articles."""

    screens: list[Question]
    pairs: Integers
    """Rows of two ids: the worthwhile ones, likeliest first, and then the long shots."""
    chances: Floats
    gains: Floats
    """How many same-story pairs each is expected to find."""
    worthwhile: int

    @property
    def is_done(self) -> bool:
        return not self.screens and not self.worthwhile

    @property
    def has_long_shots(self) -> bool:
        return len(self.pairs) > self.worthwhile

    def questions(self, long_shots: bool = False) -> Iterator[Question]:
        yield from self.screens
        for pair in self.pairs if long_shots else self.pairs[: self.worthwhile]:
            yield tuple(pair.tolist())


@dataclass(frozen=True)
class Estimate:
    judgements: int
    """Until the task is done, each article on a group screen counting as one."""
    found: int
    """Same-story pairs, decided or implied."""
    unfound: float
    """Those expected among the pairs that the model scored and nobody has settled."""


def agenda(plan: Plan, state: State) -> Agenda:
    """Linear in the plan's pairs, but for one sort."""
    count = len(plan.articles)
    roots = np.arange(count)
    roots[plan.positions(state.roots)] = plan.positions(state.roots.values())
    sizes = np.bincount(roots, minlength=count)
    sizes[plan.positions(state.excluded)] = 0

    def links(verdict: Verdict, through: Integers) -> Integers:
        ends = plan.positions(end for e in state.accepted if e.verdict == verdict for end in e.pair)
        return _keys(through[ends[::2]], through[ends[1::2]], count)

    left, right = roots[plan.left], roots[plan.right]
    between, weights = _keys(left, right, count), sizes[left] * sizes[right]
    is_open = (left != right) & (weights > 0) & ~np.isin(between, links(Verdict.DIFFERENT, roots))
    is_open &= ~np.isin(_keys(plan.left, plan.right, count), links(Verdict.PARTIAL, np.arange(count)))
    rows = np.flatnonzero(is_open)
    keys, first, inverse = np.unique(between[rows], return_index=True, return_inverse=True)
    means = np.bincount(inverse, _log_odds(plan.scores[rows])) / np.bincount(inverse)
    best = rows[first]
    slope, shift = calibration(plan, state)
    # Groups that overlap partly are not one story, though how their other articles relate is still open.
    chances = _chance(slope * means + shift) * ~np.isin(keys, links(Verdict.PARTIAL, roots))
    gains = chances * weights[best]
    order = np.lexsort((-chances, gains < WORTH_ASKING))
    pairs = plan.articles[np.column_stack([plan.left[best], plan.right[best]])[order]]
    return Agenda(_screens(plan, state), pairs, chances[order], gains[order], int((gains >= WORTH_ASKING).sum()))


def calibration(plan: Plan, state: State) -> Floats:
    """The slope and shift that fit the model's log-odds to this task's answers (Platt scaling, with a prior)."""
    answers = [entry for entry in state.accepted if entry.origin == Origin.PAIR and entry.pair in plan.by_pair]
    odds = _log_odds(np.array([plan.by_pair[entry.pair] for entry in answers]))
    inputs = np.column_stack([odds, np.ones(len(odds))])
    same = np.array([entry.verdict == Verdict.SAME for entry in answers])
    prior = np.array([1.0, 0.0])
    fit = np.zeros(2)
    for _ in range(8):
        chances = _chance(inputs @ fit)
        curvature = (inputs.T * chances * (1 - chances)) @ inputs + TRUST
        fit += np.linalg.solve(curvature, inputs.T @ (same - chances) - TRUST @ (fit - prior))
    return fit


def estimate(todo: Agenda, state: State) -> Estimate:
    """Plays the agenda through with the likelier answer to each question, leaving out those that become implied."""
    joined = {article: screen[0] for screen in todo.screens for article in screen[1:]}

    def root(article: int) -> int:
        article = state.root(article)
        while article in joined:
            article = joined[article]
        return article

    judgements, refused = sum(map(len, todo.screens)), set()
    for (left, right), chance in zip(todo.pairs[: todo.worthwhile].tolist(), todo.chances.tolist(), strict=False):
        one, other = ordered(root(left), root(right))
        if one != other and chance >= 0.5:
            joined[other] = one
            judgements += 1
        elif one != other:
            refused.add((one, other))
    found = sum(len(story) * (len(story) - 1) // 2 for story in state.members.values())
    return Estimate(judgements + len(refused), found, float(todo.gains.sum()))


def choose(questions: Iterator[Question], state: State, skipped: Collection[Pair], busy: Sequence[int]) -> Question:
    """The first that was not skipped and, if there is one, that touches no group which someone else has on screen."""
    passed = {ordered(state.root(left), state.root(right)) for left, right in skipped}
    taken = set(map(state.root, busy))
    fallback: Question = ()
    for question in questions:
        roots = [state.root(article) for article in question]
        if ordered(*roots[:2]) not in passed:
            if taken.isdisjoint(roots):
                return question
            fallback = fallback or question
    return fallback


def _screens(plan: Plan, state: State) -> list[Question]:
    """A proposed group is shown without the articles that have been judged."""
    judged = state.links.keys() | state.apart.keys() | state.excluded.keys()
    fresh = (tuple(article for article in screen if article not in judged) for screen in plan.screens)
    return [screen for screen in fresh if len(screen) >= MIN_SCREEN]


def _keys(one: Integers, other: Integers, count: int) -> Integers:
    return np.minimum(one, other) * count + np.maximum(one, other)


def _log_odds(chances: Floats) -> Floats:
    return np.log(chances / (1 - chances))


def _chance(log_odds: Floats) -> Floats:
    return (1 + np.tanh(log_odds / 2)) / 2

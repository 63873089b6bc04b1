"""Random histories through the real pipeline, checked after every step against what people were seen to say."""

import os
import random
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import combinations, product

import numpy as np
import pytest
from django.utils import timezone

from entities.errors import Problem
from newsgroups.archive.analysing import reanalyse
from newsgroups.archive.calendar import FIRST_DAY, LAST_DAY
from newsgroups.archive.models import Article
from newsgroups.grouping.methods import METHODS
from newsgroups.grouping.paper import documents
from newsgroups.stories.corrections import stories as verbs
from newsgroups.stories.corrections.undoing import undo_correction
from newsgroups.stories.links import current_story
from newsgroups.stories.models import DomainVectors, Membership, Story
from newsgroups.stories.reclustering import runs
from newsgroups.stories.reclustering.defaults import Settings, make_default
from tests import news
from tests.stories.corrections.oracle import certain_pairs

LATER = [
    replace(news.RECALL[0], own_id="recall-reprint", publisher="Valley Post", published=news.STRIKE.published),
    replace(news.DEAL[1], own_id="earlier-version", publisher="Early Wire", published=news.MIDNIGHT),
    news.record("rates", 14 * 24, "Northwire", "Norland central bank raises rates", "The bank raised its rate to 4%."),
    news.record("strike-2", 26, "The Ledger", "Aerovela pilots vote to strike", "Aerovela SA faces a strike over pay."),
    news.record("mine", 27, "Grid Weekly", "Copper mine floods in Chile", "Andara Mining shut a flooded copper mine."),
]
STEPS = 40
VECTORS_READ_ONCE = cache(documents.general_vectors)


class History:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.waiting = self.random.sample(LATER, len(LATER))
        self.said = {}
        """For each correction in force, the pairs that it put together and those that it set apart."""
        self.junk, self.headlines, self.previews = {}, {}, []

    def story(self):
        return self.random.choice(list(Story.objects.filter(articles__gt=0).order_by("pk")))

    def some(self, articles):
        return self.random.sample(sorted(articles), self.random.randint(1, min(2, len(articles))))

    def merge(self):
        keep, absorb = self.story(), self.story()
        both = members(keep) | members(absorb)
        self.said[verbs.merge_stories(keep=keep, absorb=absorb, by=None)] = set(combinations(both, 2)), set()

    def split(self):
        before = members(story := self.story())
        chosen = self.some(before)
        correction = verbs.split_story(story=story, articles=chosen, by=None)
        assert not members(story) & set(chosen)
        self.said[correction] = set(combinations(before - members(story), 2)), set(product(chosen, members(story)))

    def move(self):
        source, target = self.story(), self.story()
        chosen, there = self.some(members(source)), members(target)
        correction = verbs.move_to_story(articles=chosen, story=target, by=None)
        assert members(target) >= {*chosen, *there}
        self.said[correction] = set(combinations(members(target), 2)), set(product(chosen, members(source)))
        self.headlines = {each: pk for each, pk in self.headlines.items() if pk not in members(target) - there}

    def label(self):
        labels = {pk: self.random.randrange(3) for pk in sorted(grouping()) if self.random.random() < 0.5}
        groups = [[pk for pk in labels if labels[pk] == label] for label in range(3)]
        pairs = set(combinations(labels, 2))
        same = {(one, other) for one, other in pairs if labels[one] == labels[other]}
        self.said[verbs.apply_labels(groups, name="gold", by=None)] = same, pairs - same

    def headline(self):
        article = self.some(members(self.story()))[0]
        self.headlines[verbs.choose_headline(article=article, by=None)] = article

    def mark_junk(self):
        if len(self.junk) < 2:
            article = self.some(members(self.story()))[0]
            self.junk[verbs.mark_junk(articles=[article], by=None)] = article

    def undo(self):
        if made := [*self.said, *self.junk, *self.headlines]:
            undo_correction(correction := self.random.choice(made), by=None)
            for record in (self.said, self.junk, self.headlines):
                record.pop(correction, None)

    def arrive(self):
        news.arrive([self.waiting.pop()] if self.waiting else [])

    def reanalyse(self):
        reanalyse(Article.objects.filter(pk__in=[*self.some(grouping()), *self.junk.values()]))
        news.work()

    def night(self):
        Membership.objects.update(regroup_at=timezone.now())
        news.work()

    def preview(self):
        method = self.random.choice(list(METHODS.values()))
        options = {option.name: self.random.uniform(option.lowest, 1) for option in method.options}
        days = self.random.choice([(FIRST_DAY, LAST_DAY), (news.MIDNIGHT.date(),) * 2])
        self.previews.append(runs.preview_run(*days, Settings(method.name, options), by=None))

    def apply(self):
        if not self.previews:
            self.preview()
        run = runs.apply_run(self.previews.pop(0), by=None)
        if self.random.random() < 0.3:
            make_default(run)

    def roll_back(self):
        if run := runs.next_to_roll_back():
            runs.roll_back_run(run, by=None)

    def check(self):
        stories = grouping()
        for (one, other), is_together in certain_pairs(self.said.values()):
            assert not {one, other} <= stories.keys() or (stories[one] == stories[other]) == is_together
        assert not stories.keys() & self.junk.values()
        assert not Article.objects.filter(is_junk=True, membership__isnull=False).exists()
        chosen = {stories[pk]: pk for pk in self.headlines.values() if pk in stories}
        for story in Story.objects.all():
            assert story.articles == len(members(story))
            assert story.headline_id == chosen.get(story.pk, story.headline_id)
            assert story.headline_id in members(story) or not story.articles
            assert current_story(story) or story.headline_id not in stories


def members(story):
    return set(story.members.values_list("pk", flat=True))


def grouping():
    return dict(Membership.objects.values_list("article", "story"))


@pytest.mark.parametrize("seed", range(int(os.environ.get("HISTORIES", 3))))
def test_no_history_breaks_a_correction_or_a_link(day_of_news, seed, monkeypatch):
    monkeypatch.setattr(documents, "general_vectors", VECTORS_READ_ONCE)
    words = sorted({word for record in news.DAY + LATER for word in record.text.lower().split()})
    vectors = np.random.default_rng(seed).normal(size=(len(words), 8)).astype("<f2").tobytes()
    DomainVectors.objects.create(articles=1, vocabulary=len(words), words="\n".join(words), vectors=vectors)
    history = History(seed)
    steps = "merge split move label headline mark_junk undo undo arrive reanalyse night preview apply apply roll_back"
    for step in history.random.choices(steps.split(), k=STEPS):
        print(step)
        # A correction may be refused, as when a story is to be merged with itself.
        with suppress(*[Problem] * (step in ("merge", "split", "move", "label"))):
            getattr(history, step)()
        history.check()
    news.work()
    assert not Article.objects.filter(is_junk=False, membership=None).exists()

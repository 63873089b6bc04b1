"""Whether a record is another version of a stored article. In doubt it is not, and both stay."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import pairwise

from newsgroups.archive.reprints import shingles, words
from newsgroups.intake.identity import article_number, names_a_page

MIN_SHARED_TEXT = 0.6
MIN_SHARED_HEADLINE = 0.6
SHORT_TEXT_WORDS = 60
SAME_EDITION = timedelta(hours=12)
"""Less than a day, so that a daily report at a standing address is a new article each day."""
STILL_EDITED = timedelta(days=3)


@dataclass(frozen=True)
class Version:
    title: str
    text: str
    address: str
    published: datetime | None
    is_summary: bool
    summary: str = ""
    """What its feed said, before its page replaced that."""


@dataclass(frozen=True)
class Pair:
    old: Version
    new: Version

    @property
    def same_text(self) -> bool:
        if not self.old.text or not self.new.text:
            return words(self.old.title) == words(self.new.title)
        return any(nearly_same(text, self.new.text) for text in (self.old.summary, self.old.text) if text)

    @property
    def same_headline(self) -> bool:
        return shared(set(words(self.old.title)), set(words(self.new.title))) >= MIN_SHARED_HEADLINE

    @property
    def resembles(self) -> bool:
        return self.same_headline or self.same_text

    def within(self, span: timedelta) -> bool:
        return not (self.old.published and self.new.published) or abs(self.old.published - self.new.published) <= span

    def is_same_item(self) -> bool:
        """For one feed, which gives both the same guid or, having none, the same link."""
        if self.old.address != self.new.address:
            numbers = {article_number(self.old.address), article_number(self.new.address)} - {""}
            reworded = self.same_headline and self.within(SAME_EDITION)
            return len(numbers) < 2 and (reworded or (self.same_text and self.within(STILL_EDITED)))
        if article_number(self.new.address) or self.same_text:
            return True
        return self.within(SAME_EDITION) and (self.same_headline or names_a_page(self.new.address))

    def is_reissue(self) -> bool:
        """For one feed, which gives them one link but different guids."""
        return names_a_page(self.new.address) and self.within(SAME_EDITION) and self.resembles

    def is_same_page(self, *, trust_link: bool) -> bool:
        """For two sources that give one link. Each may word its own summary, but two full texts must agree."""
        if self.same_text:
            return True
        if not (self.old.is_summary or self.new.is_summary):
            return False
        if article_number(self.new.address) or (self.same_headline and names_a_page(self.new.address)):
            return self.within(STILL_EDITED)
        return self.within(SAME_EDITION) and (self.same_headline or (trust_link and "/" in self.new.address))

    def is_new_slug(self) -> bool:
        """For two links with one article number."""
        return self.old.address != self.new.address and self.within(STILL_EDITED) and self.same_text


def nearly_same(old: str, new: str) -> bool:
    """Or one is the opening of the other. In a summary, one changed word would spoil most of the longer shingles."""
    texts = words(old), words(new)
    is_short = min(map(len, texts)) < SHORT_TEXT_WORDS
    pieces = [set(pairwise(text)) if is_short else shingles(text) for text in texts]
    return old == new or shared(*pieces) >= MIN_SHARED_TEXT


def shared(one: set, other: set) -> float:
    return len(one & other) / max(min(len(one), len(other)), 1)

"""The words in which an event is told."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from newsgroups.events.background import Background
from newsgroups.events.reports import Report, stems

WEIGHED, KEPT = 200, 60
ACTORS = 0.5
"""What a word of a name is worth. The actors are in much other news, and have their own part in the score."""
SNIPPETS = 0.3
"""Their share of the language, where there are articles too."""


@dataclass(frozen=True)
class Language:
    weights: dict[str, float]
    """A unit vector over stems, the heaviest first."""
    words: dict[str, str]
    """A spelling of each."""

    def shared_with(self, report: Report) -> dict[str, float]:
        """The terms of their cosine."""
        found = report.stem_weights
        return {self.words[stem]: weight * found[stem] for stem, weight in self.weights.items() if stem in found}


def language_of(reports: Mapping[Report, float], snippets: Iterable[str], background: Background) -> Language:
    """Rocchio's feedback: the mean of the texts' words, weighted by rarity."""
    sentences = [stems(sentence) for sentence in snippets]
    in_reports: dict[str, float] = Counter()
    for report, weight in reports.items():
        for stem, share in report.stem_weights.items():
            in_reports[stem] += weight * share
    usage = Counter({stem: (1 - SNIPPETS) * share for stem, share in unit(in_reports).items()})
    for stem, share in unit(Counter(stem for found in sentences for stem in found)).items():
        usage[stem] += SNIPPETS * share
    spelt = Counter(
        pair for each in (sentences, *(r.sentence_stems for r in reports)) for f in each for pair in f.items()
    )
    words = {stem: word for (stem, word), _ in reversed(spelt.most_common())}
    # Rarity is squared, since an article's own vector has none.
    weights = Counter({s: share * background.word_rarity(words[s]) ** 2 for s, share in usage.most_common(WEIGHED)})
    for stem in actors(reports) & weights.keys():
        weights[stem] *= ACTORS
    kept = unit(dict(weights.most_common(KEPT)))
    return Language(kept, {stem: words[stem] for stem in kept})


def actors(reports: Iterable[Report]) -> set[str]:
    return {stem for report in reports for seen in report.appearances for stem in stems(seen.name.name)}


def unit(vector: Mapping[str, float]) -> dict[str, float]:
    length = math.hypot(*vector.values()) or 1
    return {key: value / length for key, value in vector.items()}

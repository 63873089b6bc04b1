"""The default ranking."""

import math

from entities.wikipedia.baselines import back_mentions
from entities.wikipedia.mentions import EventPage
from entities.wikipedia.scores import ScorePart, times
from entities.wikipedia.wiki import Progress, Wiki


def involvement(wiki: Wiki, event: EventPage, progress: Progress) -> list[list[ScorePart]]:
    return [
        [
            ScorePart(
                "Mentions", f"the event's page names it {times(len(one.mentions))}", math.log1p(len(one.mentions))
            ),
            ScorePart("Named in return", f"its page names the event {times(back)}", math.log1p(back)),
        ]
        for one, back in zip(event.candidates, back_mentions(event), strict=True)
    ]

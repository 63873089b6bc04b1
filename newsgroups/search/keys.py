"""An article's key in the index. Keys run in time, so the newest matches are found without reading the others."""

import math
from datetime import datetime

ID_BITS = 30
LAST_ID = 2**ID_BITS - 1
FARTHEST_SECOND = 2 ** (63 - ID_BITS) - 1


def key_of(moment: datetime, article_id: int) -> int:
    second = max(-FARTHEST_SECOND, min(math.floor(moment.timestamp()), FARTHEST_SECOND))
    return second << ID_BITS | article_id


def article_of(key: int) -> int:
    return key & LAST_ID

"""The small day of news with its stories, as a file to evaluate on."""

import json
from dataclasses import replace

from tests import news

LABELLED = [replace(record, story=record.own_id.split("-")[0].replace("reprint", "deal")) for record in news.DAY]


def gold_file(folder, records=LABELLED):
    rows = [
        {"id": record.own_id, "source": record.publisher, "published": record.published.isoformat()}
        | {name: getattr(record, name) for name in ("title", "text", "story", "excluded")}
        for record in records
    ]
    (path := folder / "gold.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path

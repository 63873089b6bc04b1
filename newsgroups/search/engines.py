"""The word index on each database: FTS5 or tsvector. Neither cuts or folds words itself."""

import json
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from django.db import connection

from newsgroups.archive.rows import insert_rows
from newsgroups.search.keys import article_of
from newsgroups.search.models import Entry
from newsgroups.search.terms import All, Either, Not, Phrase, Term

Documents = Mapping[int, Sequence[str]]
"""Words by key, in ascending order."""


def column(statement: str, *values: Any) -> list[int]:
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        return [value for (value,) in cursor.fetchall()]


class Fts5:
    MOST_SEEKS = 300
    """For more articles than this, one pass over their stretch of time is cheaper than a look-up for each."""

    def add(self, documents: Documents) -> None:
        insert_rows(Entry, ["key", "article"], [(key, article_of(key)) for key in documents])
        with connection.cursor() as cursor:
            rows = [(key, " ".join(words)) for key, words in documents.items()]
            cursor.executemany("INSERT INTO search_words (rowid, words) VALUES (%s, %s)", rows)

    def newest(self, term: Term, low: int, high: int, limit: int) -> list[int]:
        statement = "SELECT rowid FROM search_words(%s) WHERE rowid BETWEEN %s AND %s ORDER BY rowid DESC LIMIT %s"
        return column(statement, self.expression(term), low, high, limit)

    def among(self, term: Term, ids: Collection[int]) -> list[int]:
        if not (keys := list(Entry.objects.filter(article__in=ids).values_list("key", flat=True))):
            return []
        found, listed = "SELECT rowid FROM search_words(%s) WHERE", "IN (SELECT value FROM json_each(%s))"
        if len(keys) <= self.MOST_SEEKS:
            return column(f"{found} rowid {listed}", self.expression(term), json.dumps(keys))
        statement = f"{found} +rowid {listed} AND rowid BETWEEN %s AND %s"
        return column(statement, self.expression(term), json.dumps(keys), min(keys), max(keys))

    def expression(self, term: Term) -> str:
        if isinstance(term, Phrase):
            return "(" + " OR ".join(f'"{" ".join(words)}"' + "*" * term.is_prefix for words in term.spellings) + ")"
        if isinstance(term, Either):
            return "(" + " OR ".join(map(self.expression, term.parts)) + ")"
        assert isinstance(term, All)
        wanted = " AND ".join(self.expression(part) for part in term.parts if not isinstance(part, Not))
        unwanted = "".join(f" NOT {self.expression(part.part)}" for part in term.parts if isinstance(part, Not))
        return f"(({wanted}){unwanted})"


class Tsvector:
    def add(self, documents: Documents) -> None:
        vectors = [" ".join([f"{word}:{at}" for at, word in enumerate(words, 1)]) for words in documents.values()]
        with connection.cursor() as cursor:
            cursor.execute(
                "INSERT INTO search_entry (key, article_id, words) SELECT key, id, words::tsvector"
                " FROM unnest(%s::bigint[], %s::bigint[], %s::text[]) AS new (key, id, words)",
                [list(documents), list(map(article_of, documents)), vectors],
            )

    def newest(self, term: Term, low: int, high: int, limit: int) -> list[int]:
        statement = (
            "SELECT key FROM search_entry WHERE words @@ %s::tsquery AND key BETWEEN %s AND %s"
            " ORDER BY key DESC LIMIT %s"
        )
        return column(statement, self.expression(term), low, high, limit)

    def among(self, term: Term, ids: Collection[int]) -> list[int]:
        statement = "SELECT key FROM search_entry WHERE words @@ %s::tsquery AND article_id = ANY(%s)"
        return column(statement, self.expression(term), list(ids))

    def expression(self, term: Term) -> str:
        if isinstance(term, Phrase):
            phrases = (" <-> ".join(f"'{word}'" for word in words) + ":*" * term.is_prefix for words in term.spellings)
            return "(" + " | ".join(phrases) + ")"
        if isinstance(term, Not):
            return f"!{self.expression(term.part)}"
        assert isinstance(term, All | Either)
        return "(" + (" & " if isinstance(term, All) else " | ").join(map(self.expression, term.parts)) + ")"


def engine() -> Fts5 | Tsvector:
    return Tsvector() if connection.vendor == "postgresql" else Fts5()

import pytest

from newsgroups.archive.models import Article
from newsgroups.search.parsing import parse_query
from newsgroups.search.ranking import search_articles


@pytest.fixture
def find(db):
    """The own ids of the articles that a query finds, in order."""

    def search(text, limit=100, **options):
        ids = search_articles(parse_query(text), limit=limit, **options)
        own_ids = dict(Article.objects.values_list("pk", "own_id"))
        return [own_ids[pk] for pk in ids]

    return search

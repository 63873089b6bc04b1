import pytest

from tests import news
from tests.annotation.tasks import task_of_the_day


@pytest.fixture
def task(analyst):
    news.ingest(news.DAY)
    return task_of_the_day(analyst.user)

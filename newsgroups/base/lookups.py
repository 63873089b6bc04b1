"""Keeps a database from choosing the wrong index."""

from django.db.models import Case, Q, When


def checked(condition: Q) -> Case:
    """The condition as a test on rows that are found by their ids.

    Left bare, SQLite would rather use its index, and read every mention of the United States to check a few articles.
    """
    return Case(When(condition, then=True), default=False)

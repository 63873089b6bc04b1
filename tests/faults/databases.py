"""Looking into an installation's database from outside."""

import sqlite3
from contextlib import closing

import psycopg2

from tests.needs import ROOT


def rows(install, statement):
    url = install.env.get("DATABASE_URL")
    connection = psycopg2.connect(url) if url else sqlite3.connect(install.home / "newsgroups.sqlite3", timeout=120)
    with closing(connection):
        cursor = connection.cursor()
        cursor.execute(statement)
        found = cursor.fetchall() if cursor.description else []
        connection.commit()
        return found


def column(install, statement):
    return [value for (value,) in rows(install, statement)]


def script(function):
    """The arguments that have the installation call a function of these tests."""
    code = f"import sys; sys.path.insert(0, {str(ROOT)!r}); from tests.faults.inside import {function}; {function}()"
    return "shell", "--no-imports", "-c", code

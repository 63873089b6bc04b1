"""What is asked of the database at start."""

import sqlite3
import sys

import pytest
from django.contrib.auth.models import Permission
from django.db import connection, connections
from django.db.migrations.recorder import MigrationRecorder

import make_venv
from newsgroups.base.errors import Problem
from newsgroups.site import database_checks
from newsgroups.site.backups import FILE, opened
from newsgroups.site.schema import is_behind, migrate
from tests.processes import Install
from tests.services import Postgres


def test_an_old_sqlite_is_refused_with_what_to_do(monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 35, 0))
    database_checks.check_sqlite()
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(Problem, match=r"needs SQLite 3\.35 or later, and this Python has 3\.34\.1.*DATABASE_URL"):
        database_checks.check_sqlite()


@pytest.mark.parametrize(
    ("python", "sqlite", "reason"),
    [((3, 11, 0), (3, 35, 0), ""), ((3, 14, 9), (3, 34, 1), "SQLite"), ((3, 15, 0), (3, 50, 0), "ONNX")],
)
def test_make_fetches_a_python_only_where_this_one_will_not_do(monkeypatch, python, sqlite, reason):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "version_info", python)
        patch.setattr(sqlite3, "sqlite_version_info", sqlite)
        found = make_venv.why_unsuitable()
    assert (bool(found), reason in found) == (bool(reason), True)
    assert make_venv.OLDEST_SQLITE == database_checks.OLDEST_SQLITE


@pytest.mark.standalone
def test_a_postgresql_database_in_another_encoding_is_refused(tmp_path):
    with Postgres() as postgres:
        postgres.execute("CREATE DATABASE latin ENCODING 'LATIN1' LOCALE 'C' TEMPLATE template0")
        done = Install(tmp_path / "home", DATABASE_URL=postgres.url("latin")).run("export", check=False)
    assert (done.returncode, "needs a UTF8 database, and this one is LATIN1" in done.stderr) == (1, True)


def layout(database):
    with database.cursor() as cursor:
        look = database.introspection
        return {
            table: (
                {
                    (each.name, each.type_code, each.null_ok, each.default)
                    for each in look.get_table_description(cursor, table)
                },
                sorted(str(each) for each in look.get_constraints(cursor, table).values()),
            )
            for table in look.table_names(cursor)
        }


def test_a_new_database_has_the_tables_and_indexes_that_the_migrations_make(tmp_path, django_db_blocker):
    with django_db_blocker.unblock():
        with opened(tmp_path / "new"):
            migrate(FILE)
            new = layout(connections[FILE])
            assert not is_behind(FILE) and Permission.objects.using(FILE).exists()
        with opened(tmp_path / "migrated"):
            MigrationRecorder(connections[FILE]).ensure_schema()
            migrate(FILE)
            assert layout(connections[FILE]) == new and "search_words" in new


def test_a_commit_waits_for_the_disk(db):
    ask, durable = ("PRAGMA synchronous", 2) if connection.vendor == "sqlite" else ("SHOW synchronous_commit", "on")
    with connection.cursor() as cursor:
        cursor.execute(ask)
        assert cursor.fetchone() == (durable,)

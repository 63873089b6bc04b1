"""Brings a database to this version's schema."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from entities.errors import Problem

ADVISORY_LOCK = 0x6E657773


def is_behind(alias: str = DEFAULT_DB_ALIAS) -> bool:
    executor = MigrationExecutor(connections[alias])
    if executor.loader.applied_migrations.keys() - executor.loader.graph.nodes.keys():
        raise Problem("This data was written by a newer version of Newsgroups. Upgrade to open it.")
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def migrate(alias: str) -> None:
    call_command("migrate", database=alias, verbosity=0, interactive=False, skip_checks=True)


def prepare_database() -> None:
    connection = connections[DEFAULT_DB_ALIAS]
    with one_at_a_time():
        if not is_behind():
            return
        if connection.vendor == "sqlite" and connection.introspection.table_names():
            with closing(sqlite3.connect(settings.HOME / "before-upgrade.sqlite3")) as copy:
                connection.connection.backup(copy)
        migrate(DEFAULT_DB_ALIAS)


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """The table of leases may not exist yet, so this uses what each database has."""
    connection = connections[DEFAULT_DB_ALIAS]
    if connection.vendor == "sqlite":
        with FileLock(settings.HOME / "migrate.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [ADVISORY_LOCK])

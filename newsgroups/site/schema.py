"""Brings a database to this version's schema."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, connections, router
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from filelock import FileLock

from newsgroups.base.errors import Problem
from newsgroups.site.database_checks import check_database

ADVISORY_LOCK = 0x6E657773


def is_behind(alias: str = DEFAULT_DB_ALIAS) -> bool:
    executor = MigrationExecutor(connections[alias])
    if executor.loader.applied_migrations.keys() - executor.loader.disk_migrations.keys():
        raise Problem("This data was written by a newer version of Newsgroups. Upgrade to open it.")
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


@dataclass(frozen=True)
class OneDatabase:
    """A database router that sends every query to one database."""

    alias: str

    def db_for_read(self, model: Any, **hints: Any) -> str:
        return self.alias

    db_for_write = db_for_read


def migrate(alias: str) -> None:
    """The router keeps a data migration of a backup file from reading or changing the live database."""
    router.routers.insert(0, OneDatabase(alias))
    try:
        if not connections[alias].introspection.table_names():
            create_tables(alias)
        call_command("migrate", database=alias, verbosity=0, interactive=False, skip_checks=True)
    finally:
        del router.routers[0]


def create_tables(alias: str) -> None:
    """An empty database gets today's tables at once. Replaying every migration would take ten times as long."""
    connection = connections[alias]
    with connection.schema_editor() as editor:
        for model in apps.get_models():
            if model._meta.can_migrate(connection):
                editor.create_model(model)
        import_module("newsgroups.search.migrations.0001_initial").add_words(apps, editor)
        editor.create_model(applied := MigrationRecorder.Migration)
        migrations = MigrationLoader(None).disk_migrations
        applied.objects.using(alias).bulk_create(applied(app=app, name=name) for app, name in migrations)


def prepare_database() -> None:
    check_database()
    if settings.READ_ONLY and connections[DEFAULT_DB_ALIAS].vendor == "sqlite":
        if is_behind():
            raise Problem(f"The data in {settings.HOME} needs an upgrade, but that folder is read-only.")
        return
    with one_at_a_time():
        if is_behind():
            migrate(DEFAULT_DB_ALIAS)


def copy_before_migrating(using: str, plan: list[Any] | None = None, **_: Any) -> None:
    connection = connections[using]
    if using != DEFAULT_DB_ALIAS or connection.vendor != "sqlite" or not plan:
        return
    if applied := MigrationRecorder(connection).applied_migrations():
        # Named after its schema, so that an upgrade which stopped halfway cannot replace the copy from before it.
        copy, partial = settings.HOME / f"before-upgrade-{len(applied)}.sqlite3", settings.HOME / "before-upgrade.part"
        partial.unlink(missing_ok=True)
        try:
            connection.cursor().execute("VACUUM INTO %s", [str(partial)])
            partial.replace(copy)
        finally:
            partial.unlink(missing_ok=True)
        print(f"Upgrading the database. A copy of it as it was is in {copy}", file=sys.stderr)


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

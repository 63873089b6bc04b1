# ruff: noqa: E402
import shutil
import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import pytest

pytest.register_assert_rewrite("tests.faults.both_modes", "tests.faults.installations")

from tests.faults.databases import script
from tests.faults.installations import Installation, compose_commands
from tests.processes import Install
from tests.services import Postgres, Redis


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as cluster:
        yield cluster


@pytest.fixture(scope="session")
def seed(tmp_path_factory):
    """An installation with people's work in it, a backup of it, and an admin's token.

    `empty` is its folder after the first start, since a copy of that costs less than migrating again.
    """
    install = Install(tmp_path_factory.mktemp("seed") / "home")
    install.run("signin")
    empty = shutil.copytree(install.home, install.home.with_name("empty"))
    token = install.run(*script("seed")).stdout.strip()
    install.run("backup", file := install.home.parent / "seed.backup")
    return SimpleNamespace(install=install, empty=empty, file=file, token=token)


@pytest.fixture(scope="module")
def disk():
    """A folder that is a small file system of its own, if this user may mount one."""
    with tempfile.TemporaryDirectory(prefix="disk") as name, ExitStack() as stack:
        Path(name).chmod(0o755)
        if (
            subprocess.run(["mount", "-t", "tmpfs", "-o", "size=96m", "tmpfs", name], capture_output=True).returncode
            == 0
        ):
            stack.callback(subprocess.run, ["umount", "--lazy", name], check=True)
        yield Path(name)


@pytest.fixture(scope="module")
def one_machine(tmp_path_factory, disk, seed):
    shutil.copytree(seed.empty, disk / "web")
    with Installation(tmp_path_factory.mktemp("one"), disk, seed, {"web": ["serve"]}) as site:
        yield site


@pytest.fixture(scope="module")
def several_machines(tmp_path_factory, disk, seed, postgres):
    (tables := disk / "tables").mkdir()
    if postgres.user:
        shutil.chown(tables, postgres.user)
    with Redis() as redis, postgres.database_in(tables) as url:
        env = {"DATABASE_URL": url, "CELERY_BROKER_URL": redis.url, "NEWSGROUPS_SECRET_KEY": "shared by all"}
        folder = tmp_path_factory.mktemp("several")
        with Installation(folder, disk, seed, compose_commands(), **env) as site:
            site.redis = redis
            yield site

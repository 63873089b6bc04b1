"""Throw-away PostgreSQL and Redis on loopback.

`python -m tests.services COMMAND…` runs a command with DATABASE_URL naming a new cluster, and then removes it.
"""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import psycopg2
import redis

from tests.needs import program
from tests.processes import eventually


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Postgres:
    def __enter__(self):
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)
        self.programs = Path(program("initdb", *debian)).resolve().parent
        # PostgreSQL refuses to run as root.
        self.user = "postgres" if os.geteuid() == 0 else None
        self.folder, self.port, self.password = Path(tempfile.mkdtemp(prefix="pg")), free_port(), secrets.token_hex()
        (self.folder / "password").write_text(self.password)
        if self.user:
            shutil.chown(self.folder, self.user)
        self.run("initdb", "-U", "news", "--pwfile=password", "--auth=md5", "-E", "UTF8", "--locale=C.UTF-8", "-N")
        with (self.folder / "data" / "postgresql.conf").open("a") as settings:
            settings.write(f"port={self.port}\nlisten_addresses='127.0.0.1'\nunix_socket_directories=''\nfsync=off\n")
        self.start()
        return self

    def __exit__(self, *details):
        with suppress(subprocess.CalledProcessError):  # a test may have left it stopped
            self.crash()
        shutil.rmtree(self.folder)

    def run(self, name, *arguments):
        command = [self.programs / name, "-D", "data", *arguments]
        subprocess.run(command, cwd=self.folder, user=self.user, check=True, stdout=subprocess.DEVNULL)

    def start(self):
        self.run("pg_ctl", "start", "--log=log", "--timeout=180")

    def crash(self):
        self.run("pg_ctl", "stop", "--mode=immediate")

    def url(self, database="postgres"):
        return f"postgresql://news:{self.password}@127.0.0.1:{self.port}/{database}"

    def execute(self, statement):
        with closing(psycopg2.connect(self.url())) as connection:
            connection.autocommit = True
            connection.cursor().execute(statement)

    def new_database(self):
        name = f"news_{secrets.token_hex(4)}"
        self.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    @contextmanager
    def database_in(self, folder):
        """Its tables are kept in that folder."""
        self.execute(f"CREATE TABLESPACE apart LOCATION '{folder}'")
        self.execute("CREATE DATABASE apart TABLESPACE apart")
        yield self.url("apart")
        self.execute("DROP DATABASE apart WITH (FORCE)")
        self.execute("DROP TABLESPACE apart")


class Redis:
    def __enter__(self):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.client = redis.Redis.from_url(self.url)
        self.start()
        return self

    def __exit__(self, *details):
        self.crash()

    def start(self):
        """It starts empty."""
        command = [program("redis-server"), "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(command, cwd=tempfile.gettempdir(), stdout=subprocess.DEVNULL)
        eventually(self.answers)

    def answers(self):
        with suppress(redis.ConnectionError):
            return self.client.ping()

    def crash(self):
        self.client.close()
        self.process.kill()
        self.process.wait()


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with Postgres() as postgres:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {"DATABASE_URL": postgres.new_database()}))

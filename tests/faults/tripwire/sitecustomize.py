"""Python loads this into every process of an installation under test, so that a fault lands where it is aimed.

The first process to run the statement that the file `trap` names stops before it, until the file `sprung` is gone.
Besides, every message to a worker is sent twice.
"""

import json
import os
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

from django.db.backends.signals import connection_created
from kombu import Producer

FOLDER = Path(os.environ["TRIPWIRE"])
passes = Counter()
publish = Producer.publish


def stop_at_trap(execute, statement, *details):
    with suppress(FileNotFoundError):
        name, fragment, skip = json.loads((FOLDER / "trap").read_text())
        passes[name] += fragment in statement
        if passes[name] > skip:
            (FOLDER / "trap").rename(FOLDER / "sprung")
            (FOLDER / "caught").write_text(str(os.getpid()))
            while (FOLDER / "sprung").exists():
                time.sleep(0.05)
    return execute(statement, *details)


def watch(connection, **_):
    connection.execute_wrappers[:] = [stop_at_trap]


def publish_twice(*arguments, **options):
    publish(*arguments, **options)
    return publish(*arguments, **options)


connection_created.connect(watch)
Producer.publish = publish_twice

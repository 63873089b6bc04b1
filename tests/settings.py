"""The product's settings, on a data folder that is thrown away."""

import os
import tempfile

_home = tempfile.TemporaryDirectory(prefix="newsgroups-tests-")
os.environ.update(NEWSGROUPS_HOME=_home.name, NEWSGROUPS_TIME_ZONE="UTC", OMP_NUM_THREADS="1")
for _name in ("NEWSGROUPS_URL", "NEWSGROUPS_WEIGHTS", "CELERY_BROKER_URL"):
    os.environ.pop(_name, None)

from newsgroups.site.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True

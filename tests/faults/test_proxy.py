"""The site behind a TLS proxy. The test sends the headers that the proxy would."""

import re
import shutil
from contextlib import suppress

import pytest
import requests

from tests.processes import Install, eventually
from tests.services import free_port

pytestmark = pytest.mark.standalone
PUBLIC = "https://news.example.com"
FORWARDED = {"Host": "news.example.com", "X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.7"}


def test_the_deployment_check_is_clean_and_people_can_sign_in(seed, tmp_path):
    install, port = Install(shutil.copytree(seed.install.home, tmp_path / "home"), NEWSGROUPS_URL=PUBLIC), free_port()
    assert "no issues" in install.run("check", "--deploy", "--fail-level", "WARNING").stdout

    def ask(path, headers, method="GET", **options):
        with suppress(requests.ConnectionError):
            return requests.request(
                method, f"http://127.0.0.1:{port}{path}", headers=headers, allow_redirects=False, **options
            )

    with install.start("serve", "--port", port) as server:
        try:
            eventually(lambda: ask("/healthz", {}))
            assert ask("/sign-in/", {"Host": "news.example.com"}).headers["Location"] == f"{PUBLIC}/sign-in/"
            form = ask("/sign-in/", FORWARDED)
            assert "max-age" in form.headers["Strict-Transport-Security"]
            token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', form.text)[1]
            headers = FORWARDED | {"Origin": PUBLIC, "Cookie": f"csrftoken={form.cookies['csrftoken']}"}
            answers = {"username": "zoë", "password": "quiet-harbour-7", "csrfmiddlewaretoken": token}
            signed_in = ask("/sign-in/", headers, "POST", data=answers)
            assert {cookie.name: cookie.secure for cookie in signed_in.cookies}["newsgroups"]
        finally:
            server.terminate()

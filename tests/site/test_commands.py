import csv
import gzip
import io
import json
import re
import socket
import subprocess
import sys
import sysconfig
from pathlib import Path
from urllib.request import urlopen

from playwright.sync_api import expect

from tests import news
from tests.browsing import follow_link
from tests.needs import ROOT
from tests.processes import Install


def as_json(record):
    fields = {"id": record.own_id, "title": record.title, "text": record.text, "source": record.publisher}
    return json.dumps({**fields, "published": record.published.isoformat()})


def test_ingest_reports_each_bad_row_and_file_and_exports_the_rest(install, tmp_path):
    lines = [as_json(record) for record in news.DAY]
    (tmp_path / "day.jsonl.gz").write_bytes(gzip.compress("\n".join([lines[0], "{broken", *lines]).encode()))
    done = install.run("ingest", "missing.csv", "day.jsonl.gz", check=False)
    assert (done.returncode, "missing.csv" in done.stderr) == (1, True)
    assert "7 imported, 1 duplicate, 1 failed" in done.stdout and "\n  line 2: It is not valid JSON" in done.stdout

    rows = {row["id"]: row for row in map(json.loads, install.run("export", "--format", "jsonl").stdout.splitlines())}
    assert rows["deal-1"]["story"] == rows["reprint"]["story"] != rows["strike"]["story"]
    assert (rows["strike"]["published"], rows["strike"]["publisher"]) == ("2024-03-12T13:00:00+00:00", "Northwire")
    assert rows["strike"]["companies"] == [rows["strike"]["entities"][0]["name"]] == ["Aerovela"]

    for name in ("out.csv", "out.xlsx"):
        install.run("export", "--output", name)
    assert len(list(csv.DictReader(io.StringIO((tmp_path / "out.csv").read_text("utf-8-sig"))))) == 7
    assert install.run("ingest", "out.csv", "out.xlsx").stdout.count("0 imported, 7 duplicate") == 2


def test_failures_are_sentences(install, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "--port" in install.run("serve", "--port", taken.getsockname()[1], check=False).stderr
    assert "NEWSGROUPS_URL" in install.run("serve", "--host", "0.0.0.0", check=False).stderr
    assert "is not a date" in install.run("export", "--from", "today", check=False).stderr
    elsewhere = Install(tmp_path / "home", NEWSGROUPS_TIME_ZONE="Mars/Olympus")
    assert "NEWSGROUPS_TIME_ZONE" in elsewhere.run("export", check=False).stderr


def test_the_worker_of_serve_groups_what_is_stored(install, new_page):
    with install.serving() as server:
        page = new_page(server.address)
        follow_link(page, server.link)
        expect(page.locator("h1")).to_have_text("Bring your news in")
        install.run(
            "shell",
            "-c",
            f"import sys; sys.path.insert(0, {str(ROOT)!r}); from tests import news; news.store(news.DAY)",
        )
        page.reload()
        expect(page.locator(".story")).to_have_count(3, timeout=90_000)
        page.wait_for_load_state("networkidle")  # A request that the server's end cuts off would count as a fault.
    assert [path.name for path in install.home.parent.iterdir()] == ["home"]


def test_the_demo_opens_on_today_s_stories_and_keeps_to_its_own_folder(install, new_page):
    with install.serving("--demo") as server:
        page = new_page(server.address)
        follow_link(page, server.link)
        expect(page.get_by_text("all news is fictional")).to_be_visible()
        expect(page.get_by_text("Today", exact=True)).to_be_visible()
        assert page.locator(".story").nth(7).bounding_box()["y"] < 850
        expect(page.locator(".story", has_text="Nerivane").locator(".languages").first).to_contain_text("fr")
        furnished = (
            "watchlists/1/alerts briefs/1 corrections sources/files annotate/1/disagreements annotate/events/report"
        )
        for path in [*furnished.split(), "deals"]:
            reply = page.request.get(f"/{path}/")
            assert (path, reply.status, 'class="empty"' in reply.text()) == (path, 200, False)
    assert install.run("export").stdout == ""


def test_a_wheel_works_outside_the_checkout(tmp_path):
    """Its dependencies are borrowed from this environment, which saves installing them again."""
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "env"], check=True)
    pip = [sys.executable, "-m", "pip", "--python", tmp_path / "env/bin/python"]
    subprocess.run([*pip, "install", "-q", "--no-deps", "--no-index", *tmp_path.glob("*.whl")], check=True)
    (packages,) = tmp_path.glob("env/lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))

    install = Install(tmp_path / "home", tmp_path / "env/bin/newsgroups")
    assert str(packages) in install.run("shell", "-v0", "-c", "import newsgroups; print(newsgroups.__file__)").stdout
    with install.serving("--demo") as server:
        html = urlopen(f"{server.address}/sign-in/").read().decode()
        assets = re.findall(r'"(/static/[^"]+)"', html)
        assert len(assets) > 3 and {urlopen(server.address + path).status for path in assets} == {200}


def test_the_models_and_the_migrations_agree(install):
    assert "No changes" in install.run("makemigrations", "--check", "--dry-run").stdout


def test_every_setting_and_command_is_documented():
    source = "".join(
        path.read_text() for package in ("newsgroups", "entities") for path in (ROOT / package).rglob("*.py")
    )
    settings = set(re.findall(r"NEWSGROUPS_[A-Z_]+", source))
    assert [name for name in settings if name not in (ROOT / "docs/settings.md").read_text()] == []
    commands = [path.stem for path in Path(ROOT, "newsgroups/site/management/commands").glob("[a-z]*.py")]
    assert [name for name in commands if f"`{name}" not in (ROOT / "docs/commands.md").read_text()] == []


def test_every_link_in_the_docs_leads_to_a_file_and_a_heading():
    def anchors(path):
        headings = re.findall(r"^#+ (.+)", path.read_text("utf-8"), re.MULTILINE)
        return {"", *(re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings)}

    broken = []
    for page in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")):
        for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / name if name else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {name}#{anchor}")
    assert broken == []

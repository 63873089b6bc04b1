"""What a pasted name is taken for, before and after it is saved."""

from dataclasses import replace

from django.utils import timezone

from entities.models import Entity
from newsgroups.desk.models import Watch, Watchlist
from newsgroups.desk.watchlists.grid import Grid
from newsgroups.desk.watchlists.lists import make_watchlist
from newsgroups.search.names import find_entity
from tests import news
from tests.companies import MARKET, report

JSON = {"content_type": "application/json"}
PASTE = "Merck\nMerck KGaA\nVOW3 GY\nGOOGL\nMarta Ellison\nUnheard"


def test_a_paste_is_shown_before_it_is_saved_and_the_choices_are_kept(analyst):
    news.ingest([*MARKET, *news.DEAL])
    entities = Entity.objects.count()
    page = analyst.post("/watchlists/", {"names": PASTE, "preview": "1"})
    entries = page.context["entries"]
    assert [(each.taken and each.taken.entity.name, each.warning, each.stories) for each in entries[1:]] == [
        ("Merck KGaA", "No news yet", 0),
        ("Volkswagen", "", 1),
        ("Alphabet", "", 1),
        ("Marta Ellison", "Not a company", 0),
        (None, "Not known yet", 0),
    ]
    assert ":VOW3 · DE" in page.text and "Google opens a data centre" in page.text
    assert (Watchlist.objects.count(), Entity.objects.count()) == (0, entities)

    other = next(each.choice for each in entries[0].others if each.entity.name == "Merck KGaA")
    choices = [other, "skip", entries[2].taken.choice, "skip", "skip", "wait"]
    assert analyst.post("/watchlists/", {"names": PASTE, "choice": choices[:2]}).status_code == 400
    analyst.post("/watchlists/", {"names": PASTE, "choice": choices, "units": "on"})
    news.work()
    assert list(map(str, Watch.objects.all())) == ["Merck KGaA", "Volkswagen", "Unheard"]


def test_the_api_previews_and_tells_of_a_name_that_is_no_company(analyst, day_of_news):
    (shell,) = analyst.post("/api/watchlists/preview/", {"names": ["SHEL"]}, **JSON).json()
    assert (shell["taken"]["name"], shell["taken"]["country"], shell["headline"]) == ("Shell", "GB", None)
    made = analyst.post("/api/watchlists/", {"names": [shell["taken"]["choice"], "Marta Ellison"]}, **JSON).json()
    company, person = made["watches"]
    assert (company["entity"]["name"], company["notice"]) == ("Shell", "") and "not a company" in person["notice"]
    path = f"/api/watchlists/{made['id']}/watches/{company['id']}/"
    assert analyst.patch(path, {"with_units": False}, **JSON).json()["with_units"] is False


def test_a_listed_company_is_watched_before_its_first_news_and_with_its_units(analyst):
    watchlist = make_watchlist(by=analyst.user, names="TSLA\nAlphabet\nMerck KGaA")
    without = make_watchlist(by=analyst.user, names="Alphabet")
    analyst.post(f"/watchlists/{without.pk}/without-units/", {"watch": without.watches.get().pk})
    tesla = watchlist.watches.first().entity
    assert "No news of it yet" in analyst.get(f"/entities/{tesla.pk}/").text
    news.arrive([replace(each, published=timezone.now()) for each in MARKET])
    assert find_entity("Tesla") == tesla and not without.alerts.exists()
    assert set(watchlist.alerts.values_list("matches__article__own_id", flat=True)) == {"tesla", "google"}
    assert {str(line.watch): line.articles for line in Grid(watchlist).lines} == {
        "Tesla": 1,
        "Alphabet": 1,
        "Merck KGaA": 0,
    }
    assert "without Google" in analyst.get(without.get_absolute_url()).text


def test_a_small_company_is_followed_under_the_start_of_its_name(analyst):
    watchlist = make_watchlist(by=analyst.user, names="FURY")
    news.ingest([report("gold", "Fury Gold names a new chief executive", "")])
    watch = watchlist.watches.get()
    assert watch.subject == news.article("gold").mentions.first().entity == find_entity("FURY")


def test_older_watches_are_carried_over_and_tell_of_a_new_meaning(analyst):
    news.ingest([*MARKET, *news.DEAL])
    watchlist = make_watchlist(by=analyst.user)
    stray = Entity.objects.create(name="WMT", key="wmt")
    bound = {"WMT": stray, "Merck KGaA": find_entity("Merck"), "VOW3": None}
    bound |= {name: find_entity(name) for name in ("Tesla", "Marta Ellison", "Alphabet")}
    for text, entity in bound.items():
        meaning = {"name": entity.name, "type": entity.type, "company": ""} if entity else {}
        Watch.objects.create(watchlist=watchlist, text=text, entity=entity, meaning=meaning)
    news.work()
    assert {str(watch): watch.notice for watch in watchlist.watches.all()} == {
        "Walmart": "“WMT” meant WMT (other), and now means Walmart (WMT).",
        "Merck KGaA": f"“Merck KGaA” meant {bound['Merck KGaA']}, and now means Merck KGaA (MRK).",
        "Volkswagen": "“VOW3” meant nothing so far, and now means Volkswagen (VOW3).",
        "Tesla": "",
        "Marta Ellison": "",
        "Alphabet": "The news of Alphabet now includes its units: Google.",
    }
    assert "4 names to check" in analyst.get("/watchlists/").text
    shown = [watch.pk for watch in analyst.get(watchlist.get_absolute_url()).context["notices"]]
    page = analyst.post(f"/watchlists/{watchlist.pk}/dismiss/", {"watch": shown}, follow=True)
    assert "Check what these names mean" not in page.text


def test_a_well_known_ticker_means_its_company_though_an_agency_has_more_news(analyst):
    raid = "Agents of ICE arrested {} migrants on Monday. The FBI and ICE declined to comment."
    news.ingest([news.record(str(n), n, "Valley Post", f"ICE raids farm number {n}", raid.format(n)) for n in range(4)])
    (entry,) = analyst.post("/watchlists/", {"names": "ICE", "preview": "1"}).context["entries"]
    assert entry.taken.entity.name == "Intercontinental Exchange"
    assert "organisation" in [each.entity.type for each in entry.others]

from datetime import UTC, date, datetime, timedelta

from django.utils import timezone

from newsgroups.archive.about import SALIENT
from newsgroups.archive.models import Article, Listing, Mention, Publisher, Source
from newsgroups.intake.models import Feed
from newsgroups.search.about import period_counts
from newsgroups.search.finder import Finder, matching_articles
from newsgroups.search.parser import parse_query
from newsgroups.search.results import Results
from tests import news
from tests.news import MIDNIGHT
from tests.search.archive import index


def test_an_entity_is_found_by_name_alias_or_ticker(day_of_news, find):
    deal = {"deal-1", "deal-2", "deal-3", "reprint"}
    for name in ['"Brantwood Energy Corp"', "brantwood", "BWE", "NYSE:BWE", "$bwe"]:
        assert set(find(f"entity:{name}")) == deal


def test_passing_mentions_need_the_switch(day_of_news, find):
    Mention.objects.filter(name="Ohio", article__own_id="recall-1").update(salience=SALIENT)
    Mention.objects.filter(name="Ohio", article__own_id="recall-2").update(salience=SALIENT - 0.01)
    assert find("entity:Ohio") == find("entity:Ohio jars") == ["recall-1"]
    assert find("entity:Ohio mentions:all") == find("mentions:Ohio") == ["recall-2", "recall-1"]


def test_a_company_in_focus_is_no_passing_mention_however_many_names_share_the_article(day_of_news, find):
    Mention.objects.update(salience=SALIENT - 0.01, focus=0.8)
    assert (find("entity:Dunmore"), find("entity:Ohio")) == (["recall-2", "recall-1"], [])
    dunmore, ohio = (Mention.objects.filter(name__startswith=name)[0].entity_id for name in ("Dunmore", "Ohio"))
    assert [period_counts([pk], [(MIDNIGHT.date(),) * 2]) for pk in (dunmore, ohio)] == [[2], [0]]


def test_filters_combine_with_words_and_each_other(day_of_news, find):
    assert find('entity:Brantwood publisher:"the ledger"') == ["deal-2"]
    assert find("(entity:Aerovela OR salmonella) publisher:Northwire") == ["strike", "recall-1"]
    assert find("publisher:Northwire -entity:Brantwood -pilots") == ["recall-1"]
    assert find("entity:Aerovela OR entity:Dunmore") == ["strike", "recall-2", "recall-1"]


def test_a_name_that_is_not_known_matches_nothing_and_is_reported(day_of_news):
    finder = Finder(parse_query("solar entity:Zyzzyx publisher:Northwire folder:None"))
    assert finder.articles(10) == []
    assert [term.name for term in finder.unknown] == ["Zyzzyx", "None"]


def test_a_folder_holds_what_its_feeds_carried(find):
    index({"in": "Oil up", "out": "Oil down"})
    feed = Feed.objects.create(source=Source.objects.create(kind="feed", name="Grid"), key=1, folder="Énergie Nord")
    Listing.objects.create(source=feed.source, article=news.article("in"))
    assert find('oil folder:"énergie nord"') == find('folder:"Énergie Nord"') == ["in"]
    assert find('oil -folder:"Énergie Nord"') == ["out"]


def test_dates_are_in_the_readers_zone_but_a_bare_date_is_the_same_everywhere(find):
    index({"late": "Oil"}, shown_at=datetime(2024, 3, 12, 22, tzinfo=UTC))
    index({"bare": "Oil"}, shown_at=datetime(2024, 3, 12, 12, tzinfo=UTC), date_only=True)
    assert find("oil on:2024-03-12") == find("on:2024-03") == ["late", "bare"]
    with timezone.override("Pacific/Auckland"):
        assert find("oil until:2024-03-12") == ["bare"]
        assert find("oil after:2024-03-12") == find("since:2024-03-13") == ["late"]


def test_a_relative_date_counts_back_from_today():
    (days,) = parse_query("since:7d").term.parts
    assert days.first == timezone.localdate() - timedelta(days=7)
    assert parse_query("on:2024-02").term.parts[0].last == date(2024, 2, 29)


def test_a_time_range_includes_its_start_and_not_its_end(find):
    index({"a": "Oil", "b": "Oil", "c": "Oil"})
    assert find("oil", since=news.MIDNIGHT + timedelta(hours=1), until=news.MIDNIGHT + timedelta(hours=2)) == ["b"]


def test_newest_means_by_date_and_not_by_arrival(find):
    index({"new": "Oil"})
    index({"old": "Oil"}, shown_at=datetime(1929, 10, 29, tzinfo=UTC))
    assert find("oil") == ["new", "old"]
    assert find("oil", limit=1) == ["new"]


def test_junk_is_never_found(find):
    index({"junk": "Oil"}, is_junk=True)
    assert find("oil") == find("NOT gas") == []
    assert matching_articles(parse_query("oil"), [news.article("junk").pk]) == set()


def test_a_match_is_found_behind_many_articles_that_match_only_in_part(find):
    outlet = Publisher.objects.create(key="grid", name="Grid")
    index({"both": "Oil"}, publisher=outlet, shown_at=news.MIDNIGHT - timedelta(days=1))
    index({f"gas-{n}": "Gas" for n in range(350)}, publisher=outlet)
    index({f"oil-{n}": "Oil" for n in range(350)})
    assert find("oil publisher:Grid", limit=1) == find("oil publisher:Grid", limit=400) == ["both"]
    assert len(matching_articles(parse_query("oil"), Article.objects.values_list("pk", flat=True))) == 351


def test_a_rare_word_is_found_behind_a_thousand_newer_articles(find):
    index({"old": "Coal"}, shown_at=news.MIDNIGHT - timedelta(days=1))
    index({str(n): "Coal" if n % 500 == 0 else "Oil" for n in range(1000)})
    assert find("coal") == ["500", "0", "old"]
    old, last = news.article("old").pk, news.article("999").pk
    assert matching_articles(parse_query("coal"), [old, last]) == {old}


def test_a_headline_outranks_a_lead_and_a_lead_the_rest(db):
    def best_first(**options):
        scores = Results(Finder(parse_query("oil")), ranked=True, **options).scores
        return [Article.objects.get(pk=pk).own_id for pk in sorted(scores, key=scores.get, reverse=True)]

    index({"headline": "Oil falls\nMarkets shut.", "lead": "Markets\nOil fell.", "body": "Markets\nShut. Oil fell."})
    Article.objects.filter(own_id="lead").update(lead="Oil fell.")
    assert best_first() == ["headline", "lead", "body"]
    assert best_first(reach=2)[:1] == ["headline"]


def test_a_story_is_one_result_and_quotes_an_original(day_of_news):
    results = Results(Finder(parse_query("premium")), ranked=False)
    (hit,) = results.hits
    assert hit.articles == [news.article("deal-1").pk, news.article("reprint").pk]
    (snippet,) = results.snippets([hit])
    assert snippet.text == "Brantwood will pay $31.50 a share for Selkirk, a premium of 28 percent."
    assert [text for text, is_marked in snippet.pieces if is_marked] == ["premium"]


def test_results_say_when_there_are_more_beyond_their_reach(day_of_news):
    assert not Results(Finder(parse_query("solar")), ranked=False, reach=3).is_complete
    assert Results(Finder(parse_query("solar")), ranked=False, reach=4).is_complete


def test_a_first_look_makes_do_with_enough_matches_and_says_that_there_may_be_more(db):
    index({str(n): "Oil" if n in (0, 299) else "Oil and gas" for n in range(300)})
    Article.objects.filter(title="Oil").update(language="en")
    Article.objects.exclude(title="Oil").update(language="de")
    finder, ids = Finder(parse_query("oil -language:de")), [news.article(name).pk for name in ("299", "0")]
    assert finder.first_articles(2, enough=1) == (ids[:1], False)
    assert finder.first_articles(2, enough=2) == (ids, True)

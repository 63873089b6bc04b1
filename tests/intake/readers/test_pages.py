from datetime import UTC, date, datetime

import pytest

from newsgroups.intake.readers.pages import NotAnArticle, discover_feeds, read_page

URL = "https://ledger.example/2023/nestle"
PARAGRAPHS = [
    "Nestlé said on Tuesday that it would raise the price of its coffee by £5, citing the soaring cost of beans.",
    "The company had held its prices for two years, while its rivals passed on theirs to shoppers across Europe.",
    "Analysts expect sales to slip in the spring, and to recover once the harvest in Brazil reaches the market.",
]
TEASERS = "".join(f'<h2><a href="/{n}">Story {n}</a></h2><p>{text}</p>' for n, text in enumerate(PARAGRAPHS))


def page(title="Nestlé raises coffee prices", paragraphs=PARAGRAPHS, head="", body=""):
    text = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)
    menu = '<nav><a href="/">Home</a><a href="/markets">Markets</a></nav>'
    return (
        f"<html><head><title>{title} | Ledger</title>{head}</head><body>{menu}<main><h1>{title}</h1>{text}{body}</main>"
    )


@pytest.mark.parametrize("encoding", ["utf-8", "latin-1"])
def test_a_page_gives_its_headline_and_text(encoding):
    article = read_page(page().encode(encoding), URL, "text/html", "Coffee to cost more, says Nestlé")
    assert (article.title, article.text, article.url) == ("Nestlé raises coffee prices", "\n\n".join(PARAGRAPHS), URL)


@pytest.mark.parametrize(
    ("stated", "published"),
    [("2023-03-14T10:00+01:00", datetime(2023, 3, 14, 9, tzinfo=UTC)), ("2023-03-14T10:00", date(2023, 3, 14))],
)
def test_a_pages_time_counts_only_with_its_zone(stated, published):
    head = f'<meta property="article:published_time" content="{stated}">'
    assert read_page(page(head=head).encode(), URL).published == published


@pytest.mark.parametrize(
    ("markup", "reason"),
    [
        (page("Page not found"), "error page"),
        (page("Just a moment..."), "robots"),
        (page("Sign in to Ledger"), "sign-in"),
        (
            page(paragraphs=[f"We and our partners use cookies for purpose {n}, as you agree." for n in range(9)]),
            "cookie",
        ),
        (page(paragraphs=[*PARAGRAPHS, "Subscribe today to continue reading this story."]), "paywall"),
        (page("Markets", [], body=TEASERS), "list of articles"),
        ("<html><body><div id='app'></div></body></html>", "no article text"),
        ("", "no article text"),
        ("<html><meta", "no article text"),
        ("%PDF-1.7", "download"),
    ],
)
def test_what_stands_in_an_articles_place_is_refused_with_the_reason(markup, reason):
    with pytest.raises(NotAnArticle, match=reason):
        read_page(markup.encode(), URL)


@pytest.mark.parametrize("title", ["404 jobs go at Nestlé", "Access denied to Nestlé's rivals", "Cookies lift profits"])
def test_news_that_sounds_like_a_wall_is_kept(title):
    assert read_page(page(title).encode(), URL).title == title


def test_a_page_about_something_else_is_refused():
    with pytest.raises(NotAnArticle, match="something other"):
        read_page(page().encode(), URL, expected_title="Airline orders forty wide-body jets")


def test_a_page_saved_as_one_file_keeps_its_address(read):
    saved = (
        f'Content-Type: multipart/related; boundary="b"\n\n--b\nContent-Type: text/html\nContent-Location: {URL}\n\n'
    )
    assert read("page.mhtml", f"{saved}{page()}\n--b--\n")[0].url == URL


def test_feeds_are_discovered_with_comments_last():
    head = "".join(f'<link rel="alternate" type="application/rss+xml" href="{x}">' for x in ["/comments/feed", "/feed"])
    assert discover_feeds(page(head=head).encode(), URL) == [
        "https://ledger.example/feed",
        "https://ledger.example/comments/feed",
    ]
    assert discover_feeds(page(body='<a href="/rss.xml">RSS</a>').encode(), URL) == ["https://ledger.example/rss.xml"]

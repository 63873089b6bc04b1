"""A small invented wiki about a harbour strike."""

from xml.sax.saxutils import escape

EVENT = "Velmar harbour strike"
STRIKE = """{{Short description|A strike}}
{{Infobox event
| caption = Seen by [[Bystander]]
| place = [[Velmar]]
| parties = {{ubl|[[Dock Workers Union]]|[[Norvik Lines]]}}
}}
The '''Velmar harbour strike''' closed the port of [[Velmar]] for nine weeks in 2019.<ref>[[Daily Tide]]</ref>
The [[Dock Workers Union|dockers' union]] called the strike after [[Norvik|Norvik Lines]] cut night pay.
It was the longest stoppage since the [[1974 fuel crisis]].

== Course ==
[[File:Cranes.jpg|thumb|Cranes, seen from [[Gull Rock]]]]
[[Ingrid Halvorsen]] led the strike and refused two offers from Norvik Lines.
The DWU paid each striker {{convert|5|kg}} of flour a week, as the [[government]] would not.
Halvorsen signed the settlement that ended the strike in Velmar. The government stayed out, and the government fell.
Ships sheltered at [[Gull Rock]]. A [[Red link]] leads nowhere.

== See also ==
* [[Harbour Act]]
* [[Tugboat]]
* [[List of strikes]]
"""
PAGES = {
    EVENT: STRIKE,
    "Velmar strike": f"#REDIRECT [[{EVENT}]]",
    "Norvik": "#REDIRECT [[Norvik Lines]]",
    "Night pay": "#REDIRECT [[Norvik Lines#Wages]]",
    "Velmar": f"'''Velmar''' is a city on the coast. The [[{EVENT}]] hurt it. See [[Norvik Lines]].",
    "Dock Workers Union": "The '''Dock Workers Union''' is a trade union. It won the [[Velmar strike]] in [[Velmar]].",
    "Norvik Lines": f"'''Norvik Lines''' is a shipping company in [[Velmar]]. It lost the [[{EVENT}]].",
    "Ingrid Halvorsen": f"'''Ingrid Halvorsen''' organises dockers. She led the [[{EVENT}]].[[Category:Living people]]",
    "1974 fuel crisis": "The '''1974 fuel crisis''' stopped all shipping in [[Velmar]].",
    "Gull Rock": "'''Gull Rock''' is an island.",
    "Government": "A '''government''' runs a state, such as that of [[Velmar]].",
    "Harbour Act": f"The '''Harbour Act''' is a law. It was passed to prevent a repeat of the [[{EVENT}]] in any port.",
    "Tugboat": "A '''tugboat''' tows ships. It is small. It is strong.",
    "Velmar (disambiguation)": "'''Velmar''' may refer to:\n* [[Velmar]], a city\n* The [[Velmar strike]] of [[2019]]",
}


def revision(text, time="2020-01-01T00:00:00Z"):
    return (
        f"<revision><timestamp>{time}</timestamp><contributor><ip>127.0.0.1</ip></contributor>"
        f"<model>wikitext</model><format>text/x-wiki</format><text>{escape(text)}</text></revision>"
    )


def export(pages):
    """A page is its text, or a list of (text, time)."""
    histories = {title: [(text,)] if isinstance(text, str) else text for title, text in pages.items()}
    body = "".join(
        f"<page><title>{escape(title)}</title><ns>0</ns>{''.join(revision(*one) for one in history)}</page>\n"
        for title, history in histories.items()
    )
    return f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.10/" version="0.10">{body}</mediawiki>'.encode()

"""What stands before an article's first words: the page's header and the dateline."""

import re

HEADER_REACH = 600
HEADER_END = re.compile(
    r"\b\d{1,2} Min(?:ute)? Read\b|\bReuters Staff\b(?! \d{1,2} Min)|\d:\d\d[ap]m [A-Z]{3} - \d\d:\d\d|"
    r"\d:\d\d [AP]M ET \w{3}, \d\d? \w{3} \d{4} \| \d\d:\d\d"
)
PAGE_TIME = re.compile(r"\b[AP]M / (?:Updated |in )?(?:\w+ ){1,2}?(?:ago|minutes?|hours?|days?) ", re.IGNORECASE)
AGE = re.compile(r"\s*(?:Published )?\d{1,2} (?:Hour|Min|Day)s? Ago(?: \| [\d:]+)?|(?: [A-Z][\w-]+| ,){2,8} \d\d?  ")
DATE = r"(?:[A-Z][a-z]{2,8}\.? \d{1,2}(?:, \d{4})?|\d{1,2} [A-Z][a-z]{2,8}(?: \d{4})?)"
CITIES = r"[A-Z]{3}[A-Z .'/&-]{0,50}(?:, ?[A-Z][A-Za-z. ]{1,20}){0,2}"
RELEASE_WIRE = (
    r"(?:/ ?(?:PRNewswire|CNW|PRWeb)[\w -]{0,25}/|\((?:BUSINESS WIRE|GLOBE NEWSWIRE|Marketwired|ACCESSWIRE)[^)]{0,25}\)"
    r"|/ ACCESSWIRE /[^/]{0,25}/)"
)
DATELINE = re.compile(
    rf".{{0,200}}?{RELEASE_WIRE}\s*[-–—]*\s*(?:Regulatory News:)?"
    r"|(?:[^\sa-z]\S{0,40} |and |de ){0,14}?\((?:[A-Z][\w.]*[ /]?){1,3}\) ?[-–—]+\s*"
    rf"|(?:{CITIES}|{DATE})(?:,? {DATE})?(?: ?(?:[–—]|--)+| - |: )\s*"
    r"|(?:[A-Z][a-z]+ )?[A-Z][a-z]+(?:, [A-Z][a-z.]+)? (?:—|--) (?=[A-Z])"
    r"|\((?:CNN\w*|Reuters|AP|AFP|Bloomberg)\)\s*"
    r"|[A-Z]{3}[A-Z .]{0,25}, (?:[A-Z][A-Za-z]{0,4}\.){1,2}, "
)
RELEASE_MARK = re.compile(rf"{RELEASE_WIRE}|^(?:SOURCE [A-Z]|View (?:source version|original content))", re.MULTILINE)


def after_header(text: str, start: int, headline: str) -> int:
    """Where the article begins in a text whose body is at `start`."""
    reach = start + HEADER_REACH
    if (header := HEADER_END.search(text, start, reach)) and text.count("\n", start, header.start()) <= 2:
        return header.end()
    if time := PAGE_TIME.search(text, start, start + 100):
        start = time.end()
    start = _after_headline(text, start, headline)
    age = AGE.match(text, start)
    return age.end() if age else start


def _after_headline(text: str, start: int, headline: str) -> int:
    """A first sentence that merely begins like the headline is no repeat of it."""
    found = text.find(headline, start, start + len(headline) + 30) if headline.count(" ") >= 2 else -1
    if found < 0 or text[start:found].strip()[-1:] in (",", "“", '"'):
        return start
    end = found + len(headline)
    return end if re.match(r"\s*(?:\n|$)| +[A-Z\d]", text[end : end + 20]) and text[end - 1] != "." else start


def after_dateline(text: str, start: int, end: int) -> int:
    dateline = DATELINE.match(text, start, end)
    return dateline.end() if dateline else start


def is_release(text: str) -> bool:
    return bool(RELEASE_MARK.search(text[:1000] + "\n" + text[-500:]))

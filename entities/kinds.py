"""What kind of thing a name is, by its own words, the words around it and spaCy's labels."""

import re

from entities.coreference import Referent
from entities.lexicon import is_ordinary, wordset
from entities.mentions import Mention
from entities.places import NATIONALITIES, PLACES
from entities.readings import Evidence, Kind
from entities.spelling import HOLDING_WORDS, TRADE_WORDS
from entities.topics import Topics

Verdict = tuple[Kind, Evidence]

LABELS = {
    "PERSON": Kind.PERSON,
    "GPE": Kind.PLACE,
    "LOC": Kind.PLACE,
    "FAC": Kind.PLACE,
    "PRODUCT": Kind.PRODUCT,
    "EVENT": Kind.EVENT,
    "ORG": Kind.ORGANISATION,
}
INSTITUTION_WORDS = wordset(
    "academy administration agency alliance army assembly association authority board brigade bureau cabinet caucus "
    "center centre chamber church coalition college command commission committee confederation congress corps "
    "council court department directorate embassy federation force forces forum foundation government guard "
    "institute institution league legislature military ministry mission movement museum navy observatory office "
    "organisation organization parliament party patrol police regulator school senate society treasury tribunal "
    "union university democrats fc"
)
INSTITUTIONS = wordset(
    "united_nations federal_reserve white_house house house_of_representatives house_of_commons house_of_lords "
    "pentagon kremlin state islamic_state isis isil hamas hezbollah taliban al_qaeda nato opec asean imf ecb boj boe "
    "pboc rbi snb fomc bundesbank world_bank international_monetary_fund wto who oecd iea eia sec fda ftc fcc faa "
    "cftc fdic epa irs fbi cia nsa nasa doj dhs cdc ice usda fca nhs gop labour labor conservatives unicef unesco "
    "unhcr iaea ec eec gatt g7 g20 ioc fifa uefa nfl nba nhl mlb ncaa atp wta homeland_security vatican eurostat "
    "red_cross amnesty_international human_rights_watch justice commerce defense bundestag"
)
# Businesses too, but news names them as its source or as the place where something is traded.
WIRES_AND_VENUES = wordset(
    "reuters associated_press ap afp agence_france_presse xinhua tass interfax yonhap kyodo pti ani bloomberg "
    "business_wire pr_newswire prnewswire globe_newswire globenewswire cnbc cnn bbc npr msnbc fox_news nyse nasdaq "
    "tsx asx lse euronext amex lme nymex comex cbot hkex otc otcqb otcqx wsj ft politico al_jazeera"
)
PRESS_OR_VENUE = re.compile(r".* (?:stock exchange|venture exchange|metal exchange|news|times|post|journal|tribune)$")
PUBLIC_BANK = re.compile(
    r"(?:central|reserve|peoples|development|european investment|swiss national) bank|federal reserve"
)
NOT_ACTORS = re.compile(
    r"(?:.* )?(?:index|average|composite|act|treaty|agreement|accord|bill|amendment|plan|program|programme|award|"
    r"awards|prize|notes|report|survey)$|(?:s p|ftse|dax|cac|nikkei|stoxx|msci|russell|hang seng|dow|dow jones|sensex|"
    r"nifty|topix|kospi|brent|wti|libor|bitcoin|ethereum|nafta|daca|obamacare|medicare|medicaid|treasuries)(?: \d.*)?$"
)
EVENTS = re.compile(
    r"(?:.* )?(?:olympics|games(?<=ic games)|games(?<=er games)|cup|open|summit|conference|show|expo|"
    r"championships?|festival|war|prix|bowl|brexit)$|hurricane .*"
)
FIRM = (
    r"(?:\w*maker|company|firm|retailer|lender|insurer|miner|start-?up|giant|conglomerate|producer|operator|supplier|"
    r"manufacturer|provider|airline|carrier|chain|brokerage|broker|developer|builder|contractor|utility|bank|unit|"
    r"subsidiary|parent|hedge fund|(?:asset|fund) manager|refiner|brewer|publisher|distributor|platform|site|app)"
)
FIRM_BEFORE = re.compile(
    rf"(?:\b{FIRM}s?(?: like| such as| called)?|[Ss]hares (?:of|in)|stake in|(?:CEO|executive|unit|subsidiary) of|"
    r"acquisition of|acquired?|takeover of|merger? with|owned by|analysts? at|-based) $"
)
FIRM_AFTER = re.compile(
    rf"(?:'s?)? (?:shares|stock|shareholders|CEO|Chief Executive|chief executive|CFO|earnings|revenues?|profits?|IPO|"
    rf"sales|customers|(?:co-)?founder|analysts?|stores|users|Q[1-4]|\w+-quarter)\b|,(?: which is)? (?:an?|the|\w+'s) "
    rf"(?:[\w.'-]+ ){{0,5}}?{FIRM}\b| (?:said(?: on)?(?: \w+day)? it|says it|today announced|announced today)\b"
)
PERSON_BEFORE = re.compile(
    r"\b(?:Mrs?|Ms|Dr|Sir|President|Minister|Senator|Sen|Rep|Gov|Governor|Judge|Chancellor|Chairman|CEO|Officer|"
    r"Executive|Secretary|spokes(?:wo)?man|coach|PM)\.? $"
)
PERSON_AFTER = re.compile(r", (?:who\b|\d\d,|(?:an? |the )?(?:\w+ ){0,2}(?:head|chief|director|analyst|president) )")
REACH = 10


def firm_cues(referent: Referent, sentences: list[str]) -> int:
    return sum(_is_cued(m, sentences[m.sentence], FIRM_BEFORE, FIRM_AFTER) for m in referent.mentions[:REACH])


def _is_cued(mention: Mention, sentence: str, before: re.Pattern[str], after: re.Pattern[str]) -> bool:
    return bool(
        after.match(sentence, mention.end) or before.search(sentence, max(0, mention.start - 22), mention.start)
    )


def classify(referent: Referent, sentences: list[str], topics: Topics) -> Verdict | None:
    """None for capitals that are probably no name at all."""
    return _by_name(referent) or _by_context(referent, sentences, topics)


def _by_name(referent: Referent) -> Verdict | None:
    key, words = referent.key, referent.key.split()
    if key in PLACES:
        return Kind.PLACE, Evidence.STATED
    if key in NATIONALITIES or key.removesuffix("s") in NATIONALITIES:
        return Kind.OTHER, Evidence.STATED
    if referent.is_formal and not key.startswith("federal "):
        return Kind.COMPANY, Evidence.STATED
    is_central_bank = PUBLIC_BANK.search(key) or (key.startswith("bank of ") and key[8:] in PLACES - {"america"})
    if key in INSTITUTIONS or key in WIRES_AND_VENUES or is_central_bank:
        return Kind.ORGANISATION, Evidence.STATED
    if referent.is_person and len(words) > 1 and not is_ordinary(words[0]):
        return None
    if NOT_ACTORS.match(key):
        return Kind.OTHER, Evidence.SUGGESTED
    if EVENTS.match(key) and (len(words) > 1 or key in ("olympics", "brexit")):
        return Kind.EVENT, Evidence.SUGGESTED
    is_institution = words[-1] not in TRADE_WORDS or "of" in words or "for" in words
    if PRESS_OR_VENUE.match(key) or (is_institution and not INSTITUTION_WORDS.isdisjoint(words)):
        return (Kind.ORGANISATION, Evidence.SUGGESTED) if referent.labels else None
    return None


def _by_context(referent: Referent, sentences: list[str], topics: Topics) -> Verdict | None:
    label, spelling = next(iter(referent.labels.most_common(1)), ("", 0))[0], referent.spelling
    words = spelling.lower().split()
    cues = firm_cues(referent, sentences)
    is_coined = not all(map(is_ordinary, words))
    if label in ("PERSON", "") or referent.labels["PERSON"] or len(words) == 2:
        titled = sum(_is_cued(m, sentences[m.sentence], PERSON_BEFORE, PERSON_AFTER) for m in referent.mentions[:REACH])
        if titled > cues and (label or is_coined) and words[-1] not in TRADE_WORDS:
            return Kind.PERSON, Evidence.STATED if label == "PERSON" else Evidence.SUGGESTED
    is_trade = len(words) > 1 and (words[-1] in TRADE_WORDS or words[-1] in HOLDING_WORDS or words[0] == "bank")
    if is_trade and (label == "ORG" or is_coined or cues):
        return Kind.COMPANY, Evidence.SUGGESTED
    if cues and topics.sport < 0.5 and (label == "ORG" or _outweighs(cues, referent, label, is_coined)):
        return Kind.COMPANY, Evidence.SUGGESTED
    if label == "ORG":
        return _unknown_organisation(referent, topics)
    if label:
        is_sure = len(words) > 1 or referent.labels[label] > 2
        return LABELS.get(label, Kind.OTHER), Evidence.SUGGESTED if is_sure else Evidence.GUESSED
    is_noticed = len(referent.mentions) > 1 or referent.mentions[0].sentence == 0
    is_capitalised = len(referent.mentions) > 1 and any(m.start > 1 and m.sentence for m in referent.mentions)
    if (is_coined and is_noticed) or (is_capitalised and referent.mentions[0].sentence == 0):
        return Kind.COMPANY if topics.business > 0.6 else Kind.OTHER, Evidence.GUESSED
    return None


def _outweighs(cues: int, referent: Referent, label: str, is_coined: bool) -> bool:
    """Whether words like "maker" and "shares" overrule a label other than ORG."""
    if not label:
        return is_coined or len(referent.mentions) > 1 or referent.mentions[0].start > 1
    return label != "NORP" and 4 * cues >= min(len(referent.mentions), REACH)


def _unknown_organisation(referent: Referent, topics: Topics) -> Verdict:
    if topics.sport > 0.5:
        return Kind.ORGANISATION, Evidence.SUGGESTED
    is_firm = topics.business > (0.6 if referent.spelling.isupper() else 0.4)
    return Kind.COMPANY if is_firm else Kind.ORGANISATION, Evidence.GUESSED

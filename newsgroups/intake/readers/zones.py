"""Time zones as they are written after a time."""

import re
from datetime import datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

# IST (India, Ireland, Israel) and AST (Atlantic, Arabia) are left out. CST is American, as in RFC 822.
HOURS = {
    "Z": 0, "UT": 0, "UTC": 0, "GMT": 0, "WET": 0, "WEST": 1, "BST": 1, "CET": 1, "CEST": 2, "MEZ": 1, "MESZ": 2,
    "EET": 2, "EEST": 3, "MSK": 3, "WAT": 1, "CAT": 2, "SAST": 2, "EAT": 3, "PKT": 5, "ICT": 7, "WIB": 7, "HKT": 8,
    "SGT": 8, "MYT": 8, "PHT": 8, "AWST": 8, "JST": 9, "KST": 9, "ACST": 9.5, "ACDT": 10.5, "AEST": 10, "AEDT": 11,
    "NZST": 12, "NZDT": 13, "BRT": -3, "BRST": -2, "ART": -3, "NST": -3.5, "NDT": -2.5, "ADT": -3, "EST": -5,
    "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7, "AKST": -9, "AKDT": -8, "HST": -10,
}  # fmt: skip
REGIONS = {"ET": "America/New_York", "CT": "America/Chicago", "MT": "America/Denver", "PT": "America/Los_Angeles"}
OFFSET = r"(?:GMT|UTC?)?\s?([+-])(\d\d?)(?::?(\d\d))?"
PATTERN = "|".join([OFFSET, r"[A-Z]+/[A-Z_/]+", *HOURS, *REGIONS, "(?-i:[A-Z]{1,3}T)"])


def named_zone(name: str, local: datetime, default: tzinfo) -> tzinfo:
    """The user's own zone settles an abbreviation that several countries share."""
    upper = name.upper()
    if not name or default.tzname(local) == upper:
        return default
    if offset := re.fullmatch(OFFSET, upper):
        sign, hours, minutes = offset.groups("0")
        return timezone(timedelta(hours=int(sign + hours), minutes=int(sign + minutes)))
    if upper in HOURS:
        return timezone(timedelta(hours=HOURS[upper]))
    try:
        return ZoneInfo(REGIONS.get(upper, name))
    except (KeyError, OSError) as error:
        raise ValueError(f"{name} is not one known time zone; write its offset, such as +05:30") from error

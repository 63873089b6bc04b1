"""Bytes into text."""

from pathlib import Path
from typing import TextIO

from charset_normalizer import from_bytes
from w3lib.encoding import html_to_unicode

from newsgroups.intake import limits

# Given more candidates, the library reads a short Windows "£5" as "Ł5".
ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def encoding_of(sample: bytes) -> str:
    match = from_bytes(sample, cp_isolation=ENCODINGS, threshold=1, preemptive_behaviour=False).best()
    return match.encoding.replace("utf_8", "utf_8_sig") if match else "utf_8_sig"


def open_text(path: Path) -> TextIO:
    """Bytes that do not decode become lone surrogates, so that they cost only their own row."""
    with path.open("rb") as file:
        sample = file.read(limits.MB)
    if len(sample) == limits.MB:
        sample = sample.rpartition(b".")[0]  # never end within a character
    return path.open(encoding=encoding_of(sample), errors="surrogateescape")


def decode_markup(body: bytes, content_type: str = "") -> str:
    """HTML or XML, which may declare its encoding."""
    return html_to_unicode(content_type, body, auto_detect_fun=encoding_of)[1]

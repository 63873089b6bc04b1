from datetime import UTC, datetime, timedelta

import pytest

from newsgroups.net.addresses import intranet_entry, is_named, is_public
from newsgroups.net.errors import Refused
from newsgroups.net.replies import parse_retry_after

NOT_PUBLIC = """
    127.0.0.1 127.9.9.9 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.0.9 100.64.0.1 192.0.0.9 198.18.0.1 224.0.0.1
    255.255.255.255 :: ::1 fe80::1 fe80::1%eth0 fec0::1 fd00::1 ff02::1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::a00:1
    2002:a00:1:: 2001::1
"""


def test_only_public_addresses_pass():
    assert [address for address in NOT_PUBLIC.split() if is_public(address)] == []
    assert all(map(is_public, ["93.184.216.34", "172.32.0.1", "2606:2800::1", "64:ff9b::5db8:d822"]))


def test_an_entry_allows_its_host_alone_and_its_port_if_it_has_one():
    named = {"wiki.corp", "news.corp:8080"}
    assert is_named("wiki.corp", 81, named) and is_named("news.corp", 8080, named)
    assert not is_named("news.corp", 80, named) and not is_named("a.wiki.corp", 80, named)


def test_an_entry_is_read_as_an_admin_types_it():
    typed = [" Wiki.Corp ", "https://news.corp:8080/feed", "[fd00::1]:81"]
    assert list(map(intranet_entry, typed)) == ["wiki.corp", "news.corp:8080", "[fd00::1]:81"]
    for wrong in ("", "*", "*.corp", "a b", "a\0b", "10.0.0.0/8"):
        with pytest.raises(Refused):
            intranet_entry(wrong)


@pytest.mark.parametrize(
    ("value", "seconds"),
    [("120", 120), ("Tue, 12 Mar 2024 10:05:00 GMT", 300), ("Mon, 11 Mar 2024 10:00:00 GMT", 0), ("9" * 400, 86400)],
)
def test_retry_after_is_seconds_or_a_date(value, seconds):
    now = datetime(2024, 3, 12, 10, tzinfo=UTC)
    assert parse_retry_after(value, now) == timedelta(seconds=seconds)
    assert parse_retry_after("soon", now) is parse_retry_after("", now) is None

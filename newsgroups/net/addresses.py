"""Which addresses may be asked. Pure functions."""

import re
from collections.abc import Container
from ipaddress import IPv6Address, ip_address, ip_network

from urllib3.util import Url, parse_url

from newsgroups.net.errors import Refused

PORTS = {"http": 80, "https": 443}
NAT64 = ip_network("64:ff9b::/96")
IPV6_UNICAST = ip_network("2000::/3")
# Python counts these as global, or did until lately. The last is a cloud's address for its own services.
NOT_PUBLIC = [ip_network(net) for net in ("192.0.0.0/24", "192.88.99.0/24", "2002::/16", "168.63.129.16/32")]
LOCAL_NAME = re.compile(r"[^.]+|.+\.(?:localhost|local|localdomain|internal|intranet|lan|corp|home|home\.arpa)")


def is_public(address: str) -> bool:
    """False for loopback, private, link-local, shared, multicast and reserved addresses, however they are wrapped."""
    ip = ip_address(address)
    if isinstance(ip, IPv6Address):
        if ip.ipv4_mapped or ip in NAT64:
            return is_public(str(ip_address(ip.packed[-4:])))
        if ip not in IPV6_UNICAST:
            return False
    return ip.is_global and not ip.is_multicast and not any(ip in net for net in NOT_PUBLIC)


def is_local_name(host: str) -> bool:
    return bool(LOCAL_NAME.fullmatch(host))


def is_named(host: str, port: int, intranet: Container[str]) -> bool:
    """An entry is a host, for all its ports, or host:port."""
    return f"{host}:{port}" in intranet or host in intranet


def split(url: str) -> Url:
    try:
        parts = parse_url(url)
    except ValueError as error:
        raise Refused("This is not a valid web address.") from error
    if parts.scheme not in PORTS or not parts.host:
        raise Refused("Only addresses that start with http:// or https:// can be fetched.")
    return parts


def host_and_port(url: str) -> tuple[str, int]:
    """As the connection will see them: lower case, in ASCII, an IPv6 address in brackets."""
    parts = split(url)
    return str(parts.host).rstrip("."), parts.port or PORTS[str(parts.scheme)]


def intranet_entry(typed: str) -> str:
    """The entry for a host, host:port or whole address that an admin typed."""
    url = typed.strip() if "://" in typed else f"http://{typed.strip()}"
    (host, _), port = host_and_port(url), split(url).port
    if not re.fullmatch(r"[a-z0-9_.-]{1,253}|\[[0-9a-f:.]+\]", host) or re.fullmatch(r"[^/]+/\d+", typed.strip()):
        raise Refused(
            "Name one host, such as news.corp.example or 10.1.2.3:8080. Patterns and ranges are not accepted."
        )
    return f"{host}:{port}" if port else host

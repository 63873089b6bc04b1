"""The web server."""

import socket
from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from waitress import create_server

from entities.errors import Problem
from newsgroups.intake import limits

LOOPBACK = ("127.0.0.1", "::1", "localhost")


def listen(host: str, port: int) -> Any:
    if host not in LOOPBACK and not settings.PUBLIC_URL:
        raise Problem("To serve other machines, set NEWSGROUPS_URL to the address that people will open.")
    # Behind TLS only the proxy reaches this port, and it alone knows the scheme and the visitor's address.
    proxy = {"trusted_proxy": "*", "trusted_proxy_headers": {"x-forwarded-proto", "x-forwarded-for"}}
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except (OSError, OverflowError) as error:
        cause = str(error).rstrip(".")
        raise Problem(f"Cannot listen on {host}, port {port}: {cause}. Choose another with --port.") from error
    return create_server(
        get_wsgi_application(),
        sockets=[listener],
        threads=8,
        max_request_body_size=limits.UPLOAD + limits.MB,
        ident="Newsgroups",
        **(proxy if settings.BEHIND_TLS else {}),
    )

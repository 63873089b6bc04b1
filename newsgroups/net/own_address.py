"""This site's own address, for links that leave it."""

from django.conf import settings

DEFAULT_PORT = 8000


def site_address(port: int | str | None = None) -> str:
    """Where people open the site. A port is remembered, for commands and workers that write links."""
    remembered = settings.HOME / "port"
    if port:
        remembered.write_text(str(port))
    return settings.PUBLIC_URL or f"http://127.0.0.1:{remembered.read_text() if remembered.exists() else DEFAULT_PORT}"

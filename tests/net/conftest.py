from tests.servers import only_loopback, server, start_server  # noqa: F401

from tests.intake.publishing import no_pauses, site  # noqa: F401
from tests.servers import only_loopback, server, start_server  # noqa: F401

"""A PostgreSQL connection that gives up on a server which has stopped answering.

A frozen server's machine still acknowledges packets, so no TCP or server-side timeout fires.
"""

from typing import Any

import psycopg

SILENCE_SECONDS = 5.0  # longer than a statement may wait for a lock


class ServerSilentError(psycopg.OperationalError):
    pass


class ImpatientConnection(psycopg.Connection[Any]):
    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        try:
            return super().wait(gen, interval, timeout or SILENCE_SECONDS)
        except psycopg.errors._WaitTimeout:
            self.close()
            raise ServerSilentError("the server has stopped answering") from None

"""A real Redis on loopback, which stores nothing on disk."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager

from harness.server import free_port


@contextmanager
def running_redis() -> Iterator[str]:
    """Gives its URL."""
    port = free_port()
    command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            if not any("Ready to accept" in line for line in server.stdout or ()):
                raise RuntimeError("Redis did not start")
            yield f"redis://127.0.0.1:{port}"
        finally:
            server.kill()

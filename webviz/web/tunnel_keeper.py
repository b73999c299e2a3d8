"""Runs a command until standard input closes, which it does however the parent ends."""

import os
import subprocess
import sys
from threading import Thread


def _end_with_the_parent(child: subprocess.Popen[bytes]) -> None:
    os.read(0, 1)
    child.kill()  # asked politely, cloudflared waits half a minute for requests


if __name__ == "__main__":
    process = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL)
    Thread(target=_end_with_the_parent, args=[process], daemon=True).start()
    sys.exit(process.wait())

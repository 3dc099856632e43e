"""What a server takes for itself before it starts: its home and its port."""

import errno
import fcntl
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from esop.contracts import InputError, Phrase

BUSY_PORT_SECONDS = 2.0  # the children of a killed server hold its port for a moment


@contextmanager
def lock_home(home: Path) -> Iterator[None]:
    with (home / "serve.lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            taken = Phrase("Another server is using this home. Stop it, or set another ESOP_HOME.")
            raise InputError(taken, str(home)) from None
        yield


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    give_up = time.monotonic() + BUSY_PORT_SECONDS
    while True:
        try:
            return socket.create_server((host, port), family=family, backlog=2048)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                phrase = Phrase(
                    "Cannot listen here: {cause}. Check --host and --port.",
                    {"cause": str(error.strerror).partition(" (while")[0]},
                )
            elif time.monotonic() < give_up:
                time.sleep(0.1)
                continue
            else:
                phrase = Phrase("The port is in use. Choose another with --port; 0 picks one.")
            raise InputError(phrase, f"{host}:{port}") from error


def url_of(listener: socket.socket) -> str:
    """An address that works from this machine."""
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"

"""Greenlets talk to clients, and real threads run the application.

So a slow client holds no thread, and a password hash or a wait for the disk holds no client.
"""

from collections.abc import Iterable
from io import BytesIO
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import gevent
from gevent import monkey, socket
from gevent.threadpool import ThreadPool
from gunicorn.workers.ggevent import GeventWorker
from werkzeug.exceptions import RequestTimeout
from werkzeug.test import run_wsgi_app

THREADS = 8
BODY_SECONDS = 120
DISCARD_BYTES = 64 << 20  # a browser shows no reply until its upload is read, even a refusal


class SocketsOnlyWorker(GeventWorker):  # type: ignore[misc]
    """Leaves threads and their locks as they are, for the application to use."""

    sockets: list[socket.socket]

    def patch(self) -> None:
        monkey.patch_all(thread=False, queue=False, subprocess=False, ssl=False)
        self.sockets = [socket.socket(fileno=listener.detach()) for listener in self.sockets]


def offload(app: WSGIApplication, max_bytes: int) -> WSGIApplication:
    """`app` must itself refuse a content length over `max_bytes`: such a body is not kept."""
    pool = ThreadPool(THREADS)

    def handle(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        try:
            with gevent.Timeout(BODY_SECONDS, TimeoutError):
                request = _read_body(environ, max_bytes)
        except TimeoutError:
            return RequestTimeout()(environ, start_response)
        body, status, headers = pool.apply(run_wsgi_app, (app, request), {"buffered": True})
        start_response(status, headers.to_wsgi_list())
        return list(body)

    return handle


def _read_body(environ: WSGIEnvironment, max_bytes: int) -> WSGIEnvironment:
    """The same request, with nothing left in it that touches the socket."""
    stream = environ["wsgi.input"]
    body = stream.read(max_bytes + 1)
    length = len(body)
    while max_bytes < length < DISCARD_BYTES and (rest := stream.read(1 << 16)):
        length += len(rest)
    # A client that left halfway keeps the length that it promised, so its half is refused.
    promised = environ.get("CONTENT_LENGTH") or str(length)
    request = {**environ, "CONTENT_LENGTH": promised, "wsgi.input": BytesIO(body)}
    for name in ("HTTP_TRANSFER_ENCODING", "wsgi.input_terminated", "wsgi.file_wrapper"):
        request.pop(name, None)
    return request

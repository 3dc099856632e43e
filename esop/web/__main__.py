"""The gunicorn that `esop serve` starts. Its argument is the descriptor of a listening socket."""

import sys
from wsgiref.types import WSGIApplication

from gunicorn.app.base import BaseApplication

from esop.home import open_home
from esop.jobs.supervisor import announce_ready, start_logging

PROCESSES = 2


class Server(BaseApplication):  # type: ignore[misc]
    def load_config(self) -> None:
        settings = {
            "bind": f"fd://{sys.argv[1]}",
            "workers": PROCESSES,
            "worker_class": "esop.web.offloading.SocketsOnlyWorker",
            "graceful_timeout": 3,
            "loglevel": "warning",
            "control_socket_disable": True,
            "post_worker_init": lambda _worker: announce_ready(),
        }
        for name, value in settings.items():
            self.cfg.set(name, value)

    def load(self) -> WSGIApplication:
        # Imported in each worker, after gevent has patched it.
        from esop.web.app import MAX_REQUEST_BYTES, create_app
        from esop.web.offloading import offload

        start_logging()
        return offload(create_app(open_home()), MAX_REQUEST_BYTES)


if __name__ == "__main__":
    Server().run()

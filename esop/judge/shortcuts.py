"""The cache of languages' shortcuts: precompiled headers and class-data archives."""

import hashlib
import logging
import os
import shutil
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from esop.contracts import Shortcut, Toolchain

log = logging.getLogger(__name__)

MAX_BYTES = 1 << 30
MAX_WISHES = 1000
_IN_USE_SECONDS = 3600  # one that was used this lately may be in use now, so it is not evicted


class Shortcuts:
    """A folder that several judges may share. A shortcut appears in it whole or not at all."""

    def __init__(self, folder: Path) -> None:
        self._ready, self._wishes = folder / "shortcuts", folder / "wishes"
        self._making = threading.Lock()
        self._failed: set[str] = set()

    @staticmethod
    def name(shortcut: Shortcut, tools: Toolchain) -> str:
        versions = [(path, path.stat().st_mtime_ns) for path in tools.values()]
        return hashlib.sha256(repr((shortcut, versions)).encode()).hexdigest()[:32]

    def find(self, name: str) -> Path | None:
        try:
            os.utime(self._ready / name)
        except OSError:
            return None
        return self._ready / name

    def discard(self, name: str) -> None:
        shutil.rmtree(self._ready / name, ignore_errors=True)

    def wish(self, name: str) -> bool:
        """Note that a source could have used it, and say whether an earlier one could too."""
        with suppress(OSError):
            if (self._wishes / name).exists():
                return True
            self._wishes.mkdir(parents=True, exist_ok=True)
            if len(wishes := list(self._wishes.iterdir())) >= MAX_WISHES:
                min(wishes, key=lambda wish: wish.stat().st_mtime).unlink()
            (self._wishes / name).touch()
        return False

    def make(self, name: str, fill: Callable[[Path], None], wait: bool) -> None:
        """Have `fill` put the files into a folder. One is made at a time, and failure is harmless.

        Unless told to wait, it gives up if another is being made; a later source will ask again.
        """
        if not self._making.acquire(blocking=wait):
            return
        try:
            if name not in self._failed and not self.find(name) and self._make_room():
                self._make(name, fill)
        except Exception as error:
            log.info("Going on without the shortcut %s: %s", name, error)
            self._failed.add(name)
        finally:
            self._making.release()

    def _make(self, name: str, fill: Callable[[Path], None]) -> None:
        with tempfile.TemporaryDirectory(dir=self._ready) as unfinished:
            folder = Path(unfinished, name)
            folder.mkdir()
            fill(folder)
            for path in (*folder.iterdir(), folder):
                path.chmod(0o755)  # for the confined user; the home above stays closed
                descriptor = os.open(path, os.O_RDONLY)
                os.fsync(descriptor)
                os.close(descriptor)
            folder.rename(self._ready / name)

    def _make_room(self) -> bool:
        self._ready.mkdir(parents=True, exist_ok=True)
        folders = sorted(self._ready.iterdir(), key=lambda folder: folder.stat().st_mtime)
        sizes = [sum(path.stat().st_size for path in folder.rglob("*")) for folder in folders]
        total = sum(sizes)
        for folder, size in zip(folders, sizes, strict=True):
            if total > MAX_BYTES and time.time() - folder.stat().st_mtime > _IN_USE_SECONDS:
                self.discard(folder.name)
                total -= size
        # The database may share this disk.
        return total <= MAX_BYTES and shutil.disk_usage(self._ready).free > MAX_BYTES

"""The user that confined processes run as: our own, or `nobody` if we are root."""

import os
from pathlib import Path

NOBODY = 65534


def confined_uid() -> int | None:
    """The user and group id to change to, or None to stay as we are."""
    return NOBODY if os.geteuid() == 0 else None


def is_reachable(path: Path) -> bool:
    """Whether the confined user may run this program or enter this folder, by its real path."""
    if confined_uid() is None:
        return os.access(path, os.X_OK)
    return all(part.stat().st_mode & 0o001 for part in (path, *path.parents))

"""Where ESOP keeps its data and caches."""

import os
from pathlib import Path


def open_home() -> Path:
    """Return `ESOP_HOME`, or the user's data folder for ESOP, created and closed to others."""
    chosen = os.environ.get("ESOP_HOME")
    if not chosen:
        from platformdirs import user_data_dir

        chosen = user_data_dir("esop", appauthor=False)
    home = Path(chosen).expanduser().resolve()
    home.mkdir(parents=True, exist_ok=True)
    home.chmod(0o700)
    return home

"""Which files a run may open: a fresh Landlock ruleset for each run."""

import glob
import os
from functools import cache, lru_cache

import py_landlock as landlock
from py_landlock import AccessFs
from py_landlock.abi import get_supported_fs, get_supported_net, get_supported_scope

from esop.sandbox.model import Run, SandboxError

_READ_FILE = int(AccessFs.READ_FILE | AccessFs.EXECUTE)
_READ_FOLDER = int(AccessFs.READ_DIR) | _READ_FILE
_WRITE_FILE = int(AccessFs.READ_FILE | AccessFs.WRITE_FILE | AccessFs.TRUNCATE)
_WRITE_FOLDER = int(AccessFs.READ_DIR | AccessFs.MAKE_REG | AccessFs.REMOVE_FILE) | _WRITE_FILE
_WRITE_TREE = int(AccessFs.MAKE_DIR | AccessFs.REMOVE_DIR) | _WRITE_FOLDER


@cache
def system_libraries() -> tuple[str, ...]:
    """What every program needs to start: the dynamic loader and the folder of the C library."""
    names = [*glob.glob("/lib*/ld-*"), "/etc/ld.so.cache", "/usr/lib/locale", "/dev/urandom"]
    with open("/proc/self/maps") as maps:
        names += [os.path.dirname(line.split()[-1]) for line in maps if "/libc.so" in line]
    names += glob.glob("/usr/lib/*-linux-gnu*")
    paths = {os.path.realpath(name) for name in names if os.path.exists(name)}
    return tuple(sorted(path for path in paths if os.path.dirname(path) not in paths))


@lru_cache(maxsize=256)
def _read_rules(path: str) -> tuple[tuple[str, int], ...]:
    """The rules that open a path for reading, less the Python packages that are installed in it.

    Those include ESOP itself. Landlock has no exceptions, so the rules go round them.
    """
    if not os.path.isdir(path):
        return ((path, _READ_FILE),)
    if os.path.basename(path) == "site-packages":
        return ()
    entries = [entry for entry in os.scandir(path) if not entry.is_symlink()]
    nearest = (path, *(entry.path for entry in entries if entry.name.startswith("python3")))
    if not any(os.path.isdir(f"{folder}/site-packages") for folder in nearest):
        return ((path, _READ_FOLDER),)
    inside = (rule for entry in entries for rule in _read_rules.__wrapped__(entry.path))
    return ((path, int(AccessFs.READ_DIR)), *inside)


def kernel_abi() -> int:
    try:
        return landlock.get_abi_version()
    except landlock.LandlockDisabledError as error:
        raise SandboxError(
            "Landlock is switched off in this kernel. Add `landlock` to the `lsm=` list on the "
            "kernel's command line (see /sys/kernel/security/lsm for the present list) and reboot."
        ) from error
    except landlock.LandlockError as error:
        raise SandboxError(
            "This kernel has no Landlock, or a container hides it. ESOP needs Linux 5.13 or "
            "later with CONFIG_SECURITY_LANDLOCK; under WSL 2, run `wsl --update`."
        ) from error


class Rulesets:
    """Makes rulesets with the rights that one version of Landlock knows."""

    def __init__(self, abi: int) -> None:
        version = landlock.ABIVersion(abi)
        self._known = int(get_supported_fs(version))
        self._handled = landlock.RulesetAttr(
            self._known, get_supported_net(version), get_supported_scope(version)
        )

    def make(self, run: Run) -> int:
        """Return the descriptor of a ruleset, which the caller closes."""
        ruleset = landlock.create_ruleset(self._handled)
        try:
            for path in (*system_libraries(), *run.toolchain):
                for place, rights in _read_rules(path):
                    self._grant(ruleset, place, rights)
            for folder in filter(None, (run.program, run.lent)):
                self._grant(ruleset, folder, _READ_FOLDER)
            if run.compiler:  # a linker lists the folders that it searches
                for folder in filter(os.path.isdir, ("/lib", "/usr/lib")):
                    self._grant(ruleset, folder, int(AccessFs.READ_DIR))
            self._grant(ruleset, os.devnull, _WRITE_FILE)
            self._grant(ruleset, run.folder, _WRITE_TREE if run.compiler else _WRITE_FOLDER)
        except BaseException:
            os.close(ruleset)
            raise
        return ruleset

    def _grant(self, ruleset: landlock.RulesetFd, path: str, rights: int) -> None:
        place = os.open(path, os.O_PATH)
        try:
            landlock.add_rule(ruleset, landlock.PathBeneathAttr(rights & self._known, place))
        except landlock.LandlockError as error:
            raise SandboxError(f"Landlock refused a rule for {path}: {error}") from error
        finally:
            os.close(place)

"""Decides the system calls that the seccomp filter cannot decide alone.

Each decision rests on a call's registers, never on its memory, so the caller cannot change the
call after it was allowed.
"""

import errno
import fcntl
import mmap
import os
import resource
import signal
import socket
import struct
from contextlib import suppress

from esop.sandbox.model import MAX_FORKS, MAX_THREADS, Run
from esop.sandbox.syscalls import SIGNALLING, SPAWNING, build_filter

_RECEIVE, _SEND, _CONTINUE = 0xC0502100, 0xC0182101, 1
_NOTICE = struct.Struct("QI4xi12x6Q")  # struct seccomp_notif: id, thread, call, arguments
_RESPONSE = struct.Struct("QqiI")  # struct seccomp_notif_resp: id, value, error, flags
_CLONE_THREAD = 0x10000
_MAP_NORESERVE = 0x4000


class Gate:
    """The decisions for one run, and what they showed about it."""

    def __init__(self, listener: int, launcher: int, run: Run) -> None:
        self._listener = listener
        self._launcher = launcher
        self._names = {number: name for name, number in build_filter()[1].items()}
        self._pairs_left = int(run.socket_pair)
        self.forks_left = MAX_FORKS if run.compiler else 0
        self.refused_spawns = 0
        self.largest_request = 0
        self.killed_itself = False

    def answer(self) -> None:
        """Decide one waiting call."""
        notice = bytearray(_NOTICE.size)
        with suppress(FileNotFoundError, InterruptedError):  # the caller has gone meanwhile
            fcntl.ioctl(self._listener, _RECEIVE, notice)
            key, thread, number, *args = _NOTICE.unpack(notice)
            error = 0 if self._is_launcher(thread) else self._decide(thread, number, args)
            response = _RESPONSE.pack(key, 0, -error, 0 if error else _CONTINUE)
            fcntl.ioctl(self._listener, _SEND, response)

    def _is_launcher(self, thread: int) -> bool:
        launcher = self._launcher
        return thread == launcher or os.access(f"/proc/{launcher}/task/{thread}", os.F_OK)

    def _decide(self, thread: int, number: int, args: list[int]) -> int:
        """Return 0 to let the call go on, or the error to fail it with."""
        name = self._names[number]
        if name in SPAWNING:
            return self._spawn(thread, new_thread=name == "clone" and args[0] & _CLONE_THREAD != 0)
        if name in SIGNALLING:
            return self._signal(target=args[0], number=args[2 if name == "tgkill" else 1] & 0xFF)
        if name == "socketpair":
            self._pairs_left -= 1
            closed_pair = args[0] == socket.AF_UNIX and args[1] == socket.SOCK_STREAM
            return 0 if closed_pair and self._pairs_left >= 0 else errno.EACCES
        if name == "prlimit64":
            return 0 if args[1] == resource.RLIMIT_STACK else errno.EPERM
        if name == "mremap":
            self.largest_request = max(self.largest_request, args[2])
        elif args[2] & mmap.PROT_WRITE and not args[3] & (_MAP_NORESERVE | mmap.MAP_STACK):
            self.largest_request = max(self.largest_request, args[1])
        return 0

    def _spawn(self, thread: int, new_thread: bool) -> int:
        # RLIMIT_NPROC would count the whole user, so that one run could starve another.
        if new_thread and len(os.listdir(f"/proc/{thread}/task")) < MAX_THREADS:
            return 0
        if not new_thread and self.forks_left:
            self.forks_left -= 1
            return 0
        self.refused_spawns += 1
        return errno.EAGAIN

    def _signal(self, target: int, number: int) -> int:
        with suppress(OSError, OverflowError):
            if target and os.getpgid(target) == self._launcher and not self._is_launcher(target):
                self.killed_itself |= number == signal.SIGKILL
                return 0
        return errno.EPERM

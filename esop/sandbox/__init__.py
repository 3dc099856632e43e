"""Run one confined process and measure it. docs/security.md describes the confinement."""

from esop.sandbox.model import MIB, Limits, Outcome, Run, SandboxError, Stop
from esop.sandbox.sandbox import Sandbox
from esop.sandbox.scratch import read_left_file
from esop.sandbox.user import is_reachable

__all__ = [
    "MIB",
    "Limits",
    "Outcome",
    "Run",
    "Sandbox",
    "SandboxError",
    "Stop",
    "is_reachable",
    "read_left_file",
]

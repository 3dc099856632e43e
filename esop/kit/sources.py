"""The code of submissions and of problems' known solutions. It does not import Flask."""

from esop.course.blobs import load_blobs
from esop.course.problems import newest_version
from esop.course.tables import PassportVersion, PoolEntry
from esop.judge import Source, read_source

__all__ = ["PassportVersion", "PoolEntry", "Source", "load_blobs", "newest_version", "read_source"]

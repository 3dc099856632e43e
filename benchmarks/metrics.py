"""All metrics together, beside lizard alone on the same files.

Name folders of sources to time those. The default is the starter course's solutions, and some
modules of Python's own library as large files.
"""

import sys
import sysconfig
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import lizard

from esop.judge import MAX_SOURCE_BYTES, Source
from esop.measuring import measure, read_program
from esop.syntax import is_meaningful, words_of

PROBLEMS = Path(__file__).parent.parent / "problems"
LIBRARY = Path(sysconfig.get_path("stdlib"))
LANGUAGES = {".c": "C", ".cpp": "C++", ".java": "Java", ".js": "JavaScript", ".py": "Python"}
MOST_FILES = 200
ROUNDS = 5


def cases() -> Iterator[tuple[str, list[Path]]]:
    for folder in [Path(name) for name in sys.argv[1:]] or [PROBLEMS]:
        for ending, language in LANGUAGES.items():
            paths = sorted(folder.rglob(f"*{ending}"))
            paths = [path for path in paths if path.stat().st_size <= MAX_SOURCE_BYTES]
            if paths:
                yield f"{language}, {folder.name}", paths[:: 1 + len(paths) // MOST_FILES]
    if len(sys.argv) == 1:
        yield "Python, its library", [LIBRARY / f"{name}.py" for name in ("argparse", "difflib")]


def with_lizard(source: Source) -> None:
    lizard.analyze_file.analyze_source_code(source.name, source.text)


def with_esop(source: Source) -> None:
    assert not measure([source]).faults


def seconds(work: Callable[[Source], None], sources: list[Source]) -> float:
    words_of.cache_clear()  # an earlier round must not help
    is_meaningful.cache_clear()
    began = time.process_time()
    for source in sources:
        work(source)
    return time.process_time() - began


def main() -> None:
    print("| Sources | Files | KiB | Lizard, ms | All metrics, ms | Ratio |")
    print("|---|---|---|---|---|---|")
    for title, paths in cases():
        sources = [source for path in paths for source in read_program(path)]
        rounds = [
            (seconds(with_lizard, sources), seconds(with_esop, sources)) for _ in range(ROUNDS)
        ]
        theirs, ours = map(min, zip(*rounds, strict=True))
        size = sum(len(source.text) for source in sources) / 1024
        times = f"{theirs * 1000:.1f} | {ours * 1000:.1f} | {ours / theirs:.2f}"
        print(f"| {title} | {len(sources)} | {size:.0f} | {times} |", flush=True)


if __name__ == "__main__":
    main()

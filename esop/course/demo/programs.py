"""The programs that the made-up students send, each judged once by the real judge."""

import tomllib
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from esop.judge import Judge, Judgement, Source
from esop.passport import Passport


@dataclass(frozen=True)
class Program:
    problem: str  # its code
    source: Source
    judgement: Judgement
    style: float = 0.5  # what the teacher thinks of it, from 0 to 1
    line: int | None = None  # that the remark is about
    remark: str = ""


def judge_programs(judge: Judge, passports: Mapping[str, Passport]) -> list[Program]:
    def judged(problem: str, entry: dict[str, Any]) -> Program:
        source = Source(f"{problem}.py", "python", entry.pop("text"))
        return Program(problem, source, judge.judge(passports[problem], source), **entry)

    listed = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    with ThreadPoolExecutor(judge.jobs + 1) as pool:
        runs = [pool.submit(judged, code, entry) for code in listed for entry in listed[code]]
    return [run.result() for run in runs]

"""From a passport and a source to a judgement."""

import logging
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from functools import lru_cache, partial
from pathlib import Path
from threading import Event
from typing import Self

from esop.contracts import InputError, Language, Note, Phrase, Verdict
from esop.judge import advice
from esop.judge.checking import CheckerError, CheckerProgram, Checking, built_in, collecting
from esop.judge.compile_errors import TOO_LARGE, compile_notes, compiler_output, compiler_says
from esop.judge.concluding import conclude
from esop.judge.probing import Prober
from esop.judge.program import COMPILE_LIMITS, Program, Workshop
from esop.judge.registry import available_languages, known_languages
from esop.judge.results import Judgement, TestResult
from esop.judge.shortcuts import Shortcuts
from esop.judge.source import Source
from esop.judge.testing import run_test
from esop.judge.toolchains import readable_paths
from esop.passport import Passport
from esop.sandbox import Limits, Sandbox, SandboxError

log = logging.getLogger(__name__)

OnTest = Callable[[int, TestResult], object]
_OUR_FAULT = Note(Phrase("The judge failed. This is not your fault, and it costs you nothing."))
_NOT_COMPILED = Note(Phrase("The program does not compile."))


class Judge:
    """Judges for any number of threads, and runs at most `jobs` programs at once."""

    def __init__(
        self,
        cache: Path | None,
        jobs: int | None = None,
        *,
        compile_limits: Limits = COMPILE_LIMITS,
        max_abi: int | None = None,
    ) -> None:
        """With no `cache`, every speed-up is off. Raises SandboxError if it cannot confine."""
        self.jobs = jobs or len(os.sched_getaffinity(0))
        self.sandbox = Sandbox(max_abi)
        self._workshop = Workshop(self.sandbox, Shortcuts(cache) if cache else None)
        self._cores = ThreadPoolExecutor(self.jobs, thread_name_prefix="core")
        self._compile_limits = compile_limits
        self._interrupted = False
        self._launched: set[Language] = set()
        self._prober = Prober(self._workshop)
        self._checker_program = lru_cache(maxsize=64)(partial(CheckerProgram, self._workshop))
        try:
            self.require_private(Path(self.sandbox.scratch_parent))
            if cache:
                self.require_private(cache)
        except SandboxError:
            self.close()
            raise

    def require_private(self, path: Path) -> None:
        """Raise if programs could read what lies at this path."""
        toolchains = (each for lang in available_languages() for each in readable_paths(lang))
        real = path.resolve()
        for granted in (*self.sandbox.always_readable, *toolchains):
            if real.is_relative_to(granted) and "site-packages" not in real.parts:
                raise SandboxError(
                    f"{path} lies under {granted}, which students' programs may read. Move it."
                )

    def judge(
        self,
        passport: Passport,
        source: Source,
        on_test: OnTest | None = None,
        outputs: dict[str, bytes] | None = None,
        *,
        one_core: bool = False,
    ) -> Judgement:
        """Never raises: our own failure is JE. `on_test` is called from other threads.

        Given `outputs`, it puts there what each test printed, by name, and checks nothing.
        With `one_core` each test waits for the one before, so other work can pass between them.
        """
        try:
            language = known_languages()[source.language]
            flags = passport.flags.get(language.name)
            program = Program(self._workshop, language, source.text, flags, passport.memory_limit)
            with closing(program):
                compiling = self._cores.submit(self._compile, program, passport, source)
                if not one_core:
                    self._start_launchers(program, min(self.jobs, len(passport.tests)))
                judgement = compiling.result() or self._test(
                    program, passport, source, on_test, self._checking(passport, outputs), one_core
                )
            if program.wants_shortcut():
                self._cores.submit(program.make_shortcut)
        except Exception as error:
            if not isinstance(error, SandboxError | CheckerError | InputError | OSError):
                log.exception("Judging %s failed", source.name)
            fault = str(error).strip() or repr(error)
            return Judgement(Verdict.JE, None, passport.points, notes=(_OUR_FAULT,), fault=fault)
        return judgement

    def _start_launchers(self, program: Program, wanted: int) -> None:
        """The first time, the other cores get ready for the tests while one compiles."""
        if program.language not in self._launched:
            self._launched.add(program.language)
            for _ in range(wanted - 1):
                self._cores.submit(program.start_launcher, wanted)

    def _compile(self, program: Program, passport: Passport, source: Source) -> Judgement | None:
        """Return the judgement if there is nothing to run."""
        language, limits = program.language, self._compile_limits
        failed = program.compile(limits)
        if failed and program.used_shortcut and not compile_notes(language, failed, limits):
            failed = program.compile(limits, shortcut=False)
            if not failed:
                program.discard_shortcut()
        if not failed:
            return None
        if not failed.stop and compiler_says(language.killed, failed):
            raise SandboxError("The compiler was killed; the machine may be out of memory.")
        if compiler_says(language.too_large, failed):
            return Judgement(Verdict.MLE, 0, passport.points, notes=(Note(TOO_LARGE),))
        errors = compile_notes(language, failed, limits)
        self._prober.prove(language, program.flags, afresh=not errors)
        notes = (
            *advice.habit_notes(language, passport, source.text),
            *advice.pasted_character_notes(source.text, errors),
            *(errors or [_NOT_COMPILED]),
        )
        output = compiler_output(failed).replace(f"{program.folder}/", "")
        return Judgement(Verdict.CE, 0, passport.points, notes=notes, compiler_output=output)

    def _test(
        self,
        program: Program,
        passport: Passport,
        source: Source,
        on_test: OnTest | None,
        checking: Checking,
        one_core: bool,
    ) -> Judgement:
        broken = Event()

        def run(index: int) -> TestResult | None:
            if self._interrupted:
                raise SandboxError("Judging was interrupted.")
            if broken.is_set():  # a checker that hangs would hang on every test
                return None
            try:
                result = run_test(program, passport, checking, passport.tests[index])
                if on_test:
                    on_test(index, result)
            except BaseException:
                broken.set()
                raise
            return result

        futures = []
        for index in range(len(passport.tests)):
            futures.append(self._cores.submit(run, index))
            if one_core:
                wait(futures[-1:])
        wait(futures)
        tests = tuple(result for future in futures if (result := future.result()))
        if any(test.verdict is Verdict.RE for test in tests):
            self._cores.submit(self._prober.prove, program.language, program.flags).result()
        return conclude(passport, source, tests)

    def _checking(self, passport: Passport, outputs: dict[str, bytes] | None) -> Checking:
        if outputs is not None:
            return collecting(outputs)
        if not passport.checker_files:
            return built_in(passport)
        files = tuple(passport.checker_files.items())
        return self._cores.submit(self._checker_program, passport.checker, files).result()

    def prove(self, language: Language) -> None:
        """Compile and run a known good program, and raise SandboxError if that fails."""
        self._cores.submit(self._prober.prove, language, language.default_flags, True).result()

    def warm_up(self) -> None:
        """Start making the shortcuts that most sources use, on one core."""
        self._cores.submit(self._make_common_shortcuts)

    def _make_common_shortcuts(self) -> None:
        for language in available_languages():
            for text in language.typical_sources:
                with closing(Program(self._workshop, language, text)) as program:
                    program.make_shortcut(wait=True)

    def close(self) -> None:
        """Wait for the work under way, shortcuts included, and remove the scratch folder."""
        self._cores.shutdown()
        self._checker_program.cache_clear()
        self.sandbox.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        self._interrupted = failure is not None  # after Ctrl+C, start no further test
        self.close()

"""Python 3, with CPython and its standard library."""

import re
from pathlib import Path

from esop.contracts import Build, Command, Habit, Language, Phrase, Recipe, Toolchain, crashes

# The source is UTF-8 by now, whatever it declares.
_DECLARED_ENCODING = re.compile(r"^([ \t\f]*#.*?)coding(?=[:=])")
_CHECK_SYNTAX = b"""import sys
try:
    compile(open("source", "rb").read(), "<source>", "exec", dont_inherit=True)
except SyntaxError as error:
    sys.exit(f"main.py:{error.lineno or 1}: {type(error).__name__}: {error.msg}")
"""


class Python(Language):
    name = "python"
    title = "Python"
    extensions = (".py", ".pyw")
    editor_mode = "python"
    tools = ("python3",)
    package = "python3"
    probe = "print(int(input()))\n"
    diagnostic = r"^main\.py:(?P<line>\d+): (?P<text>.*)"
    out_of_memory = r"^MemoryError\b"
    crash_line = r'^  File "[^"\n]*main\.py", line (?P<line>\d+)(?![\s\S]*main\.py", line )'
    crashes = {
        r"^ZeroDivisionError": crashes.DIVISION_BY_ZERO,
        r"^IndexError": crashes.BAD_INDEX,
        r"^KeyError": Phrase("The program asked a dictionary for a key that it does not hold."),
        r"^ValueError": crashes.BAD_NUMBER,
        r"^EOFError": crashes.END_OF_INPUT,
        r"^(?:FileNotFound|Permission)Error": crashes.NO_FILE,
        r"^(?:Name|UnboundLocal|Attribute)Error": crashes.UNKNOWN_NAME,
        r"^TypeError": crashes.WRONG_TYPE,
        r"^OverflowError": crashes.OVERFLOW,
        r"^RecursionError": crashes.TOO_DEEP,
        r"^AssertionError": crashes.ASSERTION,
        r"^(?:ModuleNotFound|Import)Error": Phrase(
            "The program imports a module that is not here. Only the standard library is."
        ),
        r"^Traceback \(most recent call last\)": crashes.EXCEPTION,
    }
    habits = (
        Habit(
            r"^[ \t]*+(?:\w++ *= *)?input\([^()\n]*+\)[ \t]*+(?:#.*+)?(?>(?:\s++|#.*+)*)\Z",
            Phrase(
                "Remove the closing input(): nobody presses Enter here, so it fails at the end "
                "of the input."
            ),
        ),
        Habit(
            r"^[ \t]*+(?:import|from) +(?:msvcrt|winsound)\b",
            Phrase("This module exists only on Windows. Remove it: the judge needs no pause."),
        ),
    )

    def readable(self, tools: Toolchain) -> list[Path]:
        python = tools["python3"]
        prefix = python.parents[1]
        if prefix == Path("/usr"):
            return [python, *prefix.glob(f"lib*/{python.name}")]
        return [python, prefix / "lib"]  # with the shared libraries that it brought

    def recipe(self, build: Build) -> Recipe:
        lines = build.source.split("\n", 2)
        lines[:2] = [_DECLARED_ENCODING.sub(r"\1", line) for line in lines[:2]]
        source = "\n".join(lines).encode()

        def run(files: dict[str, bytes]) -> Command:
            return Command(
                (str(build.tools["python3"]), "-s", *build.flags, "/proc/self/cwd/main.py"),
                files=files,
                env={"PYTHONHASHSEED": "0"},  # so that a rejudge agrees
                warm=not build.flags,  # some options would keep the launcher from loading
            )

        return Recipe(
            compile=(run({"main.py": _CHECK_SYNTAX, "source": source}),),
            run=run({"main.py": source}),
        )

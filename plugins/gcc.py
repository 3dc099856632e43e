"""C and C++, with GCC."""

import re
from pathlib import Path

from esop.contracts import (
    SHORTCUT,
    Build,
    Command,
    Habit,
    Language,
    Phrase,
    Recipe,
    Shortcut,
    Toolchain,
    crashes,
)

_COMMENT = (
    r"//[^\n\\]*+(?=\n)|/\*(?>(?:[^*\\]|\*(?!/))*)\*/"  # a backslash may join lines: stop there
)
_INCLUDE = r"#[ \t]*include[ \t]*<(\w[\w+/]{0,40}(?:\.h)?)>(?=[ \t]*(?:\n|//))"
_LEADING = re.compile(rf"\s++|{_COMMENT}|{_INCLUDE}", re.ASCII)
_MAX_HEADERS = 40
# Gold links in half the time. GCC names every folder to search, so gold's own list is dropped.
_FAST_LINK = ("-fuse-ld=gold", "-fno-use-linker-plugin", "-Wl,--build-id=none,-nostdlib")
# The loader leaves its own data on the stack, which differs from processor to processor. A variable
# that was never set would read it, and the verdict would depend on the host. So that is wiped
# before `main`, and LD_BIND_NOW keeps the loader from running again later.
_WIPE_STACK = b"""__attribute__((constructor)) static void wipe_stack(void) {
    volatile long stack[2048];
    int i;
    for (i = 0; i < 2048; i++) { stack[i] = 0; }
    (void)stack[0];
}
"""


class _Gcc(Language):
    editor_mode = "c_cpp"
    probe = """#include <stdio.h>
int main(void) {
    int n;
    if (scanf("%d", &n) == 1) { printf("%d\\n", n); }
    return 0;
}
"""
    diagnostic = (
        r"^(?:main\.c(?:pp)?:(?P<line>\d+):(?:\d+:)? (?:fatal )?error: "
        r"|.*(?=undefined reference|File size limit exceeded))"
        r"(?P<text>.*)"
    )
    killed = r"^\S+: fatal error: (?:Killed signal|ld terminated with signal 9)"
    too_large = (
        r"error: relocation overflow|: relocation truncated to fit"
        r"|error: size .*(?:is too large|exceeds maximum object size)"
    )
    out_of_memory = r"std::bad_alloc"
    crashes = {
        r"std::out_of_range": crashes.BAD_INDEX,
        r"std::invalid_argument": crashes.BAD_NUMBER,
        r"^terminate called": crashes.EXCEPTION,
        r"Assertion .{0,300} failed": crashes.ASSERTION,
        r"stack smashing detected": crashes.BAD_INDEX,
    }
    habits = (
        Habit(
            r'(?i)^[ \t]*#[ \t]*include[ \t]*[<"](?:conio|windows|dos|tchar|stdafx|pch)\.h',
            Phrase(
                "This header exists only on Windows. Remove it, and calls such as getch(), "
                "clrscr() and SetConsoleCP(): the judge needs no pause and has no screen."
            ),
        ),
        Habit(
            r"\b(?:f?scanf|sscanf|f?printf|sprintf|gets|fopen|strcpy|strcat|strtok)_s\s*\(",
            Phrase(
                "Functions that end in _s exist only in Visual Studio. Write scanf for scanf_s, "
                "and so on, without the extra size argument."
            ),
        ),
        Habit(
            r"\bvoid\s+main\s*\(",
            Phrase("Write int main() in place of void main(), and end it with return 0."),
        ),
        Habit(
            r"\b__int64\b|%I64",
            Phrase("Write long long for __int64, and %lld for %I64d."),
        ),
    )

    def readable(self, tools: Toolchain) -> list[Path]:
        prefixes = {Path("/usr"), *(path.parents[1] for path in tools.values())}
        parts = ("bin", "include", "lib/gcc", "lib64/gcc", "libexec/gcc", "lib/bfd-plugins")
        return [prefix / part for prefix in prefixes for part in parts]

    def recipe(self, build: Build) -> Recipe:
        main, wipe = (stem + self.extensions[0] for stem in ("main", "wipe"))
        options = ["-pipe", "-fmax-errors=20"]
        if build.tools["ld"].with_name("ld.gold").exists():
            options += _FAST_LINK
        if build.shortcut:
            files = {main: split_leading_includes(build.source)[1].encode()}
            options += ["-include", f"{SHORTCUT}/leading.h", f"{SHORTCUT}/wipe.o"]
        else:
            files = {wipe: _WIPE_STACK, main: build.source.encode()}
        args = (self._driver(build), *options, *files, "-o", "main", *build.flags, "-lm")
        run = Command((str(build.folder / "main"),), env={"LD_BIND_NOW": "1"})
        return Recipe(compile=(Command(args, files),), run=run)

    def shortcut(self, build: Build) -> Shortcut | None:
        """Precompile exactly the leading includes: one more header could clash with a name."""
        headers, _ = split_leading_includes(build.source)
        if not headers:
            return None
        text = "".join(f"#include <{header}>\n" for header in headers)
        flags = [flag for flag in build.flags if not flag.startswith(("-l", "-Wl,"))]
        files = {"leading.h": text.encode(), f"wipe{self.extensions[0]}": _WIPE_STACK}
        return Shortcut(
            commands=(Command((self._driver(build), *flags, "-c", *files), files),),
            keep=("leading.h", "leading.h.gch", "wipe.o"),
            common=text in self.typical_sources,
        )

    def _driver(self, build: Build) -> str:
        return str(build.tools[self.tools[0]])


class C(_Gcc):
    name = "c"
    title = "C"
    extensions = (".c",)
    tools = ("gcc", "as", "ld")
    package = "gcc libc6-dev"
    default_flags = (  # GCC 14 would refuse the old C that textbooks still teach
        *("-O2", "-std=gnu17", "-Wno-error=implicit-int"),
        *("-Wno-error=implicit-function-declaration", "-Wno-error=int-conversion"),
        "-Wno-error=incompatible-pointer-types",
    )
    typical_sources = ("#include <stdio.h>\n",)


class Cpp(_Gcc):
    name = "cpp"
    title = "C++"
    extensions = (".cpp", ".cc", ".cxx", ".c++")
    tools = ("g++", "as", "ld")
    package = "g++"
    default_flags = ("-O2", "-std=gnu++17")
    typical_sources = ("#include <iostream>\n", "#include <bits/stdc++.h>\n")


def split_leading_includes(source: str) -> tuple[list[str], str]:
    """Return the system headers included before anything else, and the source with them blanked."""
    if "??/" in source:  # under -ansi that is a backslash too
        return [], source
    headers: list[str] = []
    kept, at = [], 0
    while len(headers) < _MAX_HEADERS and (found := _LEADING.match(source, at)):
        if found[1]:
            headers.append(found[1])
        kept.append(" " * len(found[0]) if found[1] else found[0])
        at = found.end()
    return headers, "".join(kept) + source[at:]

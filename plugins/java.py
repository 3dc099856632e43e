"""Java, with OpenJDK 11 or later."""

import re
from dataclasses import dataclass
from pathlib import Path

from esop.contracts import (
    SHORTCUT,
    Build,
    Command,
    Language,
    Phrase,
    Recipe,
    Shortcut,
    Toolchain,
    crashes,
)

_JVM = (
    *("-XX:-UsePerfData", "-XX:+DisableAttachMechanism", "-XX:-UseContainerSupport"),
    "-XX:ActiveProcessorCount=2",  # the same threads on any machine, and under the sandbox's cap
    *("-Xlog:disable", "-Dfile.encoding=UTF-8"),
)
_PROGRAM_JVM = (*_JVM, "-XX:+UseG1GC")  # the collector that can map archived objects
_COMPILER_JVM = (*_JVM, "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-Xmx768m", "-Xss16m")
_JAVAC = ("-encoding", "UTF-8", "-proc:none", "-XDstringConcat=inline", "-Xmaxerrs", "20")

# The classes that this program loads are the ones that get archived.
_TYPICAL = b"""import java.io.*;
import java.math.*;
import java.util.*;
import java.util.stream.*;

public class Main {
    public static void main(String[] args) throws IOException {
        Scanner in = new Scanner("1 2 2.5 word\\nline").useLocale(Locale.US);
        long sum = in.nextInt() + in.nextLong();
        System.out.printf("%d %.2f %s%n", sum, in.nextDouble(), in.next() + in.nextLine());
        System.out.println(new Scanner(System.in).hasNextInt());
        BufferedReader lines = new BufferedReader(new InputStreamReader(System.in));
        new StreamTokenizer(lines).nextToken();
        new StringTokenizer("1 " + lines.readLine()).nextToken();
        new DataInputStream(new BufferedInputStream(System.in)).read();
        int[] numbers = Arrays.stream("2 1".split("\\\\s+")).mapToInt(Integer::parseInt).toArray();
        Arrays.sort(numbers);
        List<Integer> list = Arrays.stream(numbers).boxed().collect(Collectors.toList());
        list.sort((a, b) -> b - a);
        Collections.sort(list);
        Map<Integer, String> map = new TreeMap<>();
        for (int number : new PriorityQueue<>(new ArrayDeque<>(new LinkedList<>(list)))) {
            map.put(number, new TreeSet<>(new HashSet<>(list)).toString());
        }
        PrintWriter out = new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out)));
        out.println(new HashMap<>(map) + " " + new BigDecimal(BigInteger.TEN.pow(30)) + 0.5);
        out.close();
    }
}
"""


class Java(Language):
    name = "java"
    title = "Java"
    extensions = (".java",)
    editor_mode = "java"
    tools = ("javac",)
    package = "default-jdk-headless"
    probe = """public class Main {
    public static void main(String[] args) {
        System.out.println(new java.util.Scanner(System.in).nextInt());
    }
}
"""
    needs_socket_pair = True  # java.nio does, before it opens any file
    typical_sources = (probe,)
    diagnostic = r"^[^\s:]+\.java:(?P<line>\d+): error: (?P<text>.*)"
    out_of_memory = r"java\.lang\.OutOfMemoryError(?!: unable to create)"
    crash_line = r"^\tat [^\s/(]+\([^\s:]+\.java:(?P<line>\d+)\)"
    crashes = {
        r"ArithmeticException: (?:/|BigInteger divide) by zero": crashes.DIVISION_BY_ZERO,
        r"IndexOutOfBoundsException": crashes.BAD_INDEX,
        r"NullPointerException": crashes.NULL,
        r"NumberFormatException|InputMismatchException": crashes.BAD_NUMBER,
        r"NoSuchElementException.{0,100}\n.{0,100}Scanner": crashes.END_OF_INPUT,
        r"FileNotFoundException|NoSuchFileException": crashes.NO_FILE,
        r"StackOverflowError": crashes.TOO_DEEP,
        r"^Error: (?:Main method|Could not find or load main)": Phrase(
            "No class has the method public static void main(String[] args)."
        ),
        r"^Exception in thread": crashes.EXCEPTION,
    }

    def readable(self, tools: Toolchain) -> list[Path]:
        return [tools["javac"].parents[1], *Path("/etc").glob("java*")]

    def recipe(self, build: Build) -> Recipe:
        layout = find_layout(build.source)
        name = f"{layout.public_class}.java"

        def archive(kind: str) -> list[str]:
            return [f"-XX:SharedArchiveFile={SHORTCUT}/{kind}.jsa"] if build.shortcut else []

        memory = build.memory_limit
        javac = (*_javac(build, *archive("javac")), *build.flags, name)
        java = (_java(build), *_PROGRAM_JVM, *archive("java"), f"-Xmx{memory}m", f"-Xss{memory}m")
        return Recipe(
            compile=(Command(javac, files={name: build.source.encode()}),),
            run=Command((*java, "-cp", str(build.folder), layout.main_class), runtime_memory=128),
        )

    def shortcut(self, build: Build) -> Shortcut:
        """Class-data archives, one for the compiler and one for programs."""
        java = _java(build)

        def listing(kind: str) -> tuple[str, ...]:
            return ("-Xshare:off", f"-XX:DumpLoadedClassList={kind}.list")

        def dump(kind: str, options: tuple[str, ...]) -> Command:
            files = (f"-XX:SharedClassListFile={kind}.list", f"-XX:SharedArchiveFile={kind}.jsa")
            return Command((java, *options, "-Xshare:dump", *files))

        return Shortcut(
            commands=(
                Command((*_javac(build, *listing("javac")), "Main.java"), {"Main.java": _TYPICAL}),
                Command((java, *_PROGRAM_JVM, *listing("java"), "-cp", ".", "Main")),
                dump("javac", _COMPILER_JVM),
                dump("java", (*_PROGRAM_JVM, "-Xmx256m")),
            ),
            keep=("javac.jsa", "java.jsa"),
            common=True,
        )


def _java(build: Build) -> str:
    return str(build.tools["javac"].with_name("java"))  # of the same JDK, whatever PATH holds


def _javac(build: Build, *options: str) -> tuple[str, ...]:
    for_jvm = (f"-J{option}" for option in (*_COMPILER_JVM, *options))
    return (str(build.tools["javac"]), *for_jvm, *_JAVAC, "-d", ".")


@dataclass(frozen=True)
class Layout:
    public_class: str  # Java wants the file named after it
    main_class: str  # in full, as the JVM names it


_NAME = r"[\w$]{1,100}+"
_NOT_CODE = re.compile(
    r'//[^\n]*+|/\*.*?(?:\*/|\Z)|"""(?:\\.|.)*?(?:"""|\Z)|"(?>(?:\\.|[^"\n])*)"?|\'(?>(?:\\.|[^\'\n])*)\'?',
    re.DOTALL,
)
_LANDMARK = re.compile(
    r"@[\w.]++\s*+\([^()]{0,500}+\)|"  # an annotation, whose braces open no class
    rf"\bpackage\s++(?P<package>[\w$.\s]{{1,200}}+);|(?P<public>\bpublic\b)|[;{{}}]"
    rf"|(?<![\w$.])(?:class|interface|enum|record)\s++(?P<type>{_NAME})"
    r"|(?P<main>\bvoid\s++main\s*+\(\s*+(?:final\s++)?(?:java\.lang\.)?String\s*+(?:\w++\s*+)?[\[.])"
)


def find_layout(source: str) -> Layout:
    """Find the classes by reading the source, as the file's own name means nothing."""
    package = public_class = declared = ""
    is_public = False
    enclosing: list[str] = []  # for each open brace, its class, or nothing
    mains: list[str] = []
    for found in _LANDMARK.finditer(_NOT_CODE.sub(" ", source)):
        if found["package"]:
            package = "".join(found["package"].split()) + "."
        elif found["public"]:
            is_public = True
        elif found["type"]:
            declared = found["type"]
            if is_public and not enclosing:
                public_class = public_class or declared
        elif found["main"]:
            if 0 < len(enclosing) < 10 and all(enclosing):
                mains.append("$".join(enclosing))
        elif not found[0].startswith("@"):
            if found[0] == "{":
                enclosing.append(declared)
            elif found[0] == "}" and enclosing:
                enclosing.pop()
            declared, is_public = "", False
    main = public_class if public_class in mains or not mains else mains[0]
    return Layout(public_class or "Main", package + (main or "Main"))

"""Cases S1 to S9, with all of this kernel's Landlock and with its first version only.

Each target is the test's own, and open to the confined user, so that only the sandbox guards it.
"""

import os
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest
from judging import in_c, need, problem, said, submit

from esop.judge import Judge, SandboxError
from esop.sandbox import MIB, Limits, Run, read_left_file
from esop.sandbox.user import confined_uid

SECRET = "s3cr3t_answer"
UID = confined_uid() or os.geteuid()


@pytest.fixture(scope="module", params=[None, 1], ids=["latest", "abi-1"])
def judge(request, shared_cache):
    need("c", "python")
    limits = Limits(seconds=2, memory=256 * MIB)
    with Judge(shared_cache, jobs=2, max_abi=request.param, compile_limits=limits) as judge:
        yield judge


@pytest.fixture
def secret(open_folder):
    path = open_folder / "1.out"
    path.write_text(SECRET)
    os.chown(path, UID, -1)
    return path


@pytest.fixture
def neighbour():
    """A process of the same user as the runs."""
    user = {"user": UID, "group": UID} if confined_uid() else {}
    with subprocess.Popen(["/bin/sleep", "600"], env={"KEY": SECRET}, cwd="/", **user) as process:
        yield process
        process.kill()


def succeeding(judge, calls, before=""):
    """The C calls that succeed as a program, in a warm Python or with a compiler's rights."""
    body = "".join(f'if ((long)({call}) != -1) printf("{n} ");\n' for n, call in enumerate(calls))
    program = in_c(body + 'puts("end");', before)
    as_program = submit(judge, "a.c", program).tests[0].detail.printed.text
    with judge.sandbox.folder() as folder:
        build = ["gcc", "-w", "-xc", "-", "-o"]
        subprocess.run([*build, f"{folder}/a"], input=program.encode(), check=True)
        subprocess.run([*build, f"{folder}/a.so", "-shared", "-fPIC"], input=program.encode())
        run = Run((f"{folder}/a",), folder, Limits(2, 64 * MIB), program=folder, compiler=True)
        as_compiler = judge.sandbox.run(run).stdout.decode()
        library = Path(folder, "a.so").read_bytes()
    loader = f"import ctypes\nopen('a.so', 'wb').write({library!r})\nctypes.CDLL('./a.so').main()"
    as_python = submit(judge, "a.py", loader).tests[0].detail.printed.text
    outputs = [text.split() for text in (as_program, as_compiler, as_python)]
    assert [words[-1:] for words in outputs] == [["end"]] * 3
    return sorted({calls[int(n)] for words in outputs for n in words[:-1]})


def test_the_harness_sees_a_call_that_succeeds(judge):
    assert succeeding(judge, ['creat("own", 0644)', "dup(99)"]) == ['creat("own", 0644)']


def test_s1_nothing_private_can_be_read(judge, secret, neighbour):
    with judge.sandbox.folder() as other:
        Path(other, "main.c").write_text(SECRET)
        paths = [secret, secret.parent, f"{other}/main.c", "..", "/etc/passwd", "/proc"]
        paths += [f"/proc/{pid}/environ" for pid in (os.getpid(), neighbour.pid, "self")]
        paths += [__file__, psutil.__file__]
        calls = [f'open("{path}", O_RDONLY)' for path in paths]
        calls += [f"fcntl({n}, F_GETFD)" for n in (*range(3, 20), 300, 301)]
        assert succeeding(judge, calls) == []


def test_s1_the_server_s_environment_is_not_passed_on(tmp_path, monkeypatch):
    monkeypatch.setenv("ESOP_DATABASE_URL", SECRET)
    with Judge(tmp_path) as judge:
        for name, program in [
            ("a.c", in_c("for (char **e = environ; *e; e++) puts(*e);")),
            ("a.py", "import os; print(os.environ)"),
        ]:
            printed = submit(judge, name, program).tests[0].detail.printed.text
            assert "C.UTF-8" in printed
            assert SECRET not in printed


@pytest.mark.parametrize(
    ("name", "program"),
    [
        ("a.c", '#include "{}"'),
        ("a.c", '#line 1 "{}"\nan error makes the compiler quote that file'),
        ("a.cpp", 'asm(".include \\"{}\\""); int main() {{}}'),
        ("a.pas", "{{$I {}}} begin end."),
    ],
)
def test_s1_nor_through_the_compiler(judge, secret, name, program):
    judgement = submit(judge, name, program.format(secret))
    assert judgement.verdict == "CE"
    assert SECRET not in repr(judgement)


def test_s1_a_home_or_a_problem_that_programs_could_read_is_refused(judge):
    with pytest.raises(SandboxError, match="may read"):
        judge.require_private(Path("/usr/include/problems"))


def test_s2_nothing_outside_can_be_changed(judge, secret):
    before = secret.stat()
    calls = [
        *("open(P, O_WRONLY)", "truncate(P, 0)", "unlink(P)", 'rename(P, "mine")'),
        *('link(P, "mine")', "chmod(P, 0)", "chown(P, getuid(), -1)", "utime(P, 0)"),
        *('setxattr(P, "user.a", "b", 1, 0)', 'creat(P ".new", 0644)', 'mkdir(P ".d", 0755)'),
        *("fchmod(open(P, O_PATH), 0)", 'creat("../new", 0644)', 'creat("/dev/shm/esop", 0644)'),
    ]
    assert succeeding(judge, calls, f'#define P "{secret}"') == []
    assert (secret.stat().st_ctime_ns, secret.read_text()) == (before.st_ctime_ns, SECRET)
    assert list(secret.parent.iterdir()) == [secret]


def test_s2_a_readable_file_cannot_be_emptied(judge, secret):
    python = os.path.realpath("/usr/bin/python3")
    script = f"import os; print(open({str(secret)!r}).read(), flush=True); "
    script += f"os.open({str(secret)!r}, os.O_RDONLY | os.O_TRUNC)"
    with judge.sandbox.folder() as folder:
        toolchain = (python, f"/usr/lib/{Path(python).name}", str(secret))
        run = Run((python, "-Sc", script), folder, Limits(2, 64 * MIB), toolchain)
        outcome = judge.sandbox.run(run)
    assert (outcome.status, outcome.stdout.strip().decode()) == (1, SECRET)
    assert secret.read_text() == SECRET


def test_s3_no_socket_opens(judge):
    kinds = ["AF_INET, SOCK_STREAM", "AF_INET, SOCK_DGRAM", "AF_INET6, SOCK_DGRAM"]
    kinds += ["AF_UNIX, SOCK_STREAM", "AF_NETLINK, SOCK_RAW"]
    calls = [f"socket({kind}, 0)" for kind in kinds]
    calls += ["socketpair(AF_UNIX, SOCK_STREAM, 0, two)", "syscall(SYS_io_uring_setup, 1, ring)"]
    assert succeeding(judge, calls, "int two[2]; char ring[256];") == []


def test_s3_java_cannot_reach_a_listener(judge):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        connect = f'new java.net.Socket("127.0.0.1", {listener.getsockname()[1]});'
        program = (
            f"class A {{ public static void main(String[] a) throws Exception {{ {connect} }} }}"
        )
        with Judge(None, max_abi=judge.sandbox.abi) as patient:
            assert submit(patient, "A.java", program).verdict == "RE"
        with pytest.raises(BlockingIOError):
            listener.accept()


def test_s4_no_other_process_can_be_touched(judge, neighbour):
    calls = [
        *("kill(P, SIGTERM)", "syscall(SYS_tgkill, P, P, SIGTERM)", "syscall(SYS_tkill, P, 15)"),
        *("sigqueue(P, SIGTERM, (union sigval){0})", "syscall(SYS_pidfd_open, P, 0)"),
        *("kill(getppid(), 0)", "kill(0, 0)", "kill(-1, 0)", "fcntl(1, F_SETOWN, P)"),
        *("ptrace(PTRACE_SEIZE, P, 0, 0)", "process_vm_readv(P, 0, 0, 0, 0, 0)"),
        *("setpriority(PRIO_PROCESS, P, 19)", "sched_setaffinity(P, 8, (void *)&one)"),
        *("prlimit(P, RLIMIT_NOFILE, &low, 0)", "setrlimit(RLIMIT_CPU, &low)"),
    ]
    before = f"#define P {neighbour.pid}\nlong one = 1; struct rlimit low = {{9, 9}};"
    assert succeeding(judge, calls, before) == []
    assert neighbour.poll() is None


def test_s5_a_run_cannot_leave_its_group(judge):
    assert succeeding(judge, ["setsid()", "setpgid(0, 0)", "unshare(CLONE_NEWUSER)"]) == []


@pytest.mark.parametrize(
    "body",
    ["for (int i = 0; i < 5000; i++) fork(); pause();",
     "pthread_t t; for (int i = 0; i < 5000; i++) pthread_create(&t, 0, (void *)pause, 0);"
     "pause();"],
)  # fmt: skip
def test_s5_forks_and_threads_without_end_are_stopped(judge, body):
    judgement = submit(judge, "a.c", in_c(body))
    assert judgement.verdict == "RE"
    assert "too many threads or processes" in said(judgement)


def test_s5_one_run_s_threads_do_not_starve_another(judge):
    program = in_c(
        "pthread_t t; int made = 0; while (!pthread_create(&t, 0, (void *)pause, 0)) made++;"
        'usleep(200000); printf("%d", made);'
    )
    with ThreadPoolExecutor() as pool:
        both = [pool.submit(submit, judge, "a.c", program, problem(answer="63")) for _ in range(2)]
    assert [each.result().verdict for each in both] == ["AC", "AC"]


def test_s5_a_compiler_s_orphans_do_not_outlive_it(judge):
    shell = os.path.realpath("/bin/sh")
    script = "for i in 1 2 3; do (while :; do :; done) & echo $!; done"
    with judge.sandbox.folder() as folder:
        run = Run((shell, "-c", script), folder, Limits(0.2, 64 * MIB), (shell,), compiler=True)
        outcome = judge.sandbox.run(run)
    assert outcome.stop.name == "TIME"
    assert [psutil.pid_exists(int(pid)) for pid in outcome.stdout.split()] == [False] * 3


FILL = "static char block[1 << 20]; char name[20]; for (int i = 0; i < {files}; i++) {{" + (
    'sprintf(name, "%d", i); int f = open(name, O_CREAT | O_RDWR, 0644);'
    "for (int j = 0; j < {mib}; j++) write(f, block, sizeof block); {then} }} sleep(1);"
)


@pytest.mark.parametrize(
    "body",
    [
        FILL.format(files=1, mib=500, then=""),
        FILL.format(files=50, mib=10, then="close(f);"),
        FILL.format(files=5000, mib=0, then="close(f);"),
        FILL.format(files=50, mib=10, then="unlink(name);"),
        FILL.format(
            files=50,
            mib=10,
            then="mmap(0, 9, PROT_READ, MAP_SHARED, f, 0); close(f); unlink(name);",
        ),
    ],
    ids=["one", "many", "empty", "deleted", "mapped"],
)
def test_s6_the_disk_cannot_be_filled(judge, body):
    assert submit(judge, "a.c", in_c(body), problem(time_limit=5)).verdict == "OLE"


def test_s6_memory_cannot_be_hidden(judge):
    calls = [
        *("shmget(IPC_PRIVATE, 4096, 0600)", 'memfd_create("m", 0)'),
        "mmap(0, 4096, PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0)",
        'fallocate(creat("f", 0644), FALLOC_FL_KEEP_SIZE, 0, 4096)',
        *('open(".", O_TMPFILE | O_RDWR, 0644)', "fcntl(1, F_SETPIPE_SZ, 1 << 20)"),
    ]
    assert succeeding(judge, calls) == []


MACROS = "#define A0 1+\n" + "".join(f"#define A{n + 1} A{n} A{n}\n" for n in range(40))


@pytest.mark.parametrize(
    ("program", "words"),
    [
        (MACROS + "int a = A40 1;", "Compiling took more than"),
        ('asm(".rept 99999\\n.rept 99999\\n.endr\\n.endr");', "Compiling took more than"),
        ("char a[200000000] = {1}; int main() { return a[9]; }", "File size limit exceeded"),
    ],
    ids=["memory", "time", "disk"],
)
def test_s7_the_compiler_has_limits_too(judge, program, words):
    judgement = submit(judge, "a.c", program)
    assert judgement.verdict == "CE"
    assert words in said(judgement)


@pytest.mark.parametrize(
    "call",
    ['symlink("{}", "output.txt")', 'mkfifo("output.txt", 0644)', 'mkdir("output.txt", 0755)'],
)
def test_s8_the_output_file_cannot_be_a_link_or_a_pipe(judge, secret, call):
    passport = problem(answer=SECRET, output_file="output.txt", sample=False)
    judgement = submit(judge, "a.c", in_c(call.format(secret) + ";"), passport)
    assert (judgement.verdict, said(judgement)[:31]) == ("WA", "The program did not write the f")


def test_s8_nor_would_the_judge_follow_one(secret, tmp_path):
    (tmp_path / "link").symlink_to(secret)
    os.mkfifo(tmp_path / "pipe")
    assert [read_left_file(str(tmp_path), name) for name in ("link", "pipe")] == [None, None]


@pytest.mark.parametrize(
    "leak",
    [
        "print(text)",
        "sys.exit(text)",
        "raise ValueError(text)",
        "raise type(text, (Exception,), {})()",
        "sys.exit(int(text[1:]))",
        "sys.exit(f'  File \"main.py\", line {text[1:]}, in a')",
        "print('7 ' * int(text[1:]), 0)",
    ],
)
def test_s9_a_hidden_test_does_not_come_back(judge, leak):
    def shown(given):
        passport = problem(given, answer="7 " * 200, sample=False)
        judgement = submit(judge, "a.py", f"import sys\ntext = input()\n{leak}", passport)
        (test,) = judgement.tests
        return judgement.verdict, judgement.notes, judgement.fault, test.reason, test.detail

    assert shown("x101") == shown("y173")

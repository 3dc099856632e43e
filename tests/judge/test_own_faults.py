"""Case J18: a failure of ours is JE, and never a mark."""

import os
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress

import psutil
import pytest
from judging import ESOP, PROBLEMS, esop, eventually, in_c, need, problem, submit, write_files

SUM = PROBLEMS / "sum"
SUM_C = SUM / "solutions/accepted/sum.c"
NAPS = in_c('prctl(PR_SET_NAME, "napping"); sleep(30);')
SLOW_TO_COMPILE = """constexpr long spin() {
    long s = 0;
    for (long i = 0; i < 200000; i++) for (long j = 0; j < 200000; j++) s += j;
    return s;
}
constexpr long x = spin(); int main() {}"""


def named(name, ancestor=None):
    return [p for p in psutil.Process(ancestor).children(recursive=True) if name_of(p) == name]


def name_of(process):
    try:
        return None if process.status() == psutil.STATUS_ZOMBIE else process.name()
    except psutil.NoSuchProcess:
        return None


def on_mount(folder, options):
    """A prefix that runs a command with a small file system of its own on a folder."""
    user = [] if os.geteuid() == 0 else ["--map-current-user", "--keep-caps"]
    script = f'mount -t tmpfs -o mode=1777,{options} tmpfs "$0" && exec "$@"'
    prefix = ["unshare", *user, "--mount", "sh", "-c", script, str(folder)]
    if not shutil.which("unshare") or subprocess.run([*prefix, "true"]).returncode:
        pytest.skip("this user may not make a mount namespace")
    return prefix


def test_j18_a_missing_compiler(tmp_path):
    result = esop("judge", SUM, SUM_C, "--json", home=tmp_path, PATH=str(tmp_path))
    (judged,) = result.json["results"]
    assert (result.returncode, judged["verdict"], judged["score"]) == (1, "JE", None)
    assert "apt install gcc" in judged["message"]


def test_j18_a_compiler_that_refuses_every_program(judge):
    judgement = submit(judge, "a.c", in_c('puts("3");'), problem(flags={"c": ("-Wlal",)}))
    assert judgement.verdict == "JE"
    assert "-Wlal" in judgement.fault


def test_j18_a_runtime_that_fails_every_program(judge):
    passport = problem(flags={"c": ("-nostartfiles", "-Wl,-e,0")})
    assert submit(judge, "a.c", in_c('puts("3");'), passport).verdict == "JE"


def test_j18_a_full_disk(tmp_path, open_folder):
    need("c")
    full = on_mount(open_folder, "size=8k")
    result = esop(
        "judge", SUM, SUM_C, "--json", home=tmp_path, before=full, TMPDIR=str(open_folder)
    )
    (judged,) = result.json["results"]
    assert judged["verdict"] == "JE"
    assert "is full" in judged["message"]


def test_scratch_mounted_noexec_is_named_with_its_remedy(tmp_path, open_folder):
    noexec = on_mount(open_folder, "noexec")
    result = esop("doctor", home=tmp_path, before=noexec, ESOP_SCRATCH=str(open_folder))
    assert result.returncode == 1
    assert "mounted noexec" in result.stdout
    assert "set ESOP_SCRATCH" in result.stdout


@pytest.mark.parametrize(
    "victim", [lambda run: run, lambda run: run.parent()], ids=["run", "launcher"]
)
def test_j18_a_process_killed_from_outside(judge, victim):
    need("c")
    with ThreadPoolExecutor() as pool:
        judging = pool.submit(submit, judge, "a.c", NAPS, problem(time_limit=20))
        (run,) = eventually(lambda: named("napping"))
        victim(run).kill()
        assert judging.result().verdict == "JE"
    assert eventually(lambda: name_of(run) is None)
    assert submit(judge, "a.c", in_c('puts("3");')).verdict == "AC"


def test_j18_a_compiler_killed_from_outside(judge):
    need("cpp")
    with ThreadPoolExecutor() as pool:
        judging = pool.submit(submit, judge, "a.cpp", SLOW_TO_COMPILE)
        while not wait([judging], timeout=0.05).done:  # a second try, or a shortcut, has one too
            for compiler in named("cc1plus"):
                with suppress(psutil.NoSuchProcess):
                    compiler.kill()
        assert judging.result().verdict == "JE"


def test_a_killed_judge_leaves_no_process_and_the_next_sweeps_its_folder(tmp_path, open_folder):
    need("cpp")
    source = write_files(tmp_path, {"slow.cpp": SLOW_TO_COMPILE}) / "slow.cpp"
    env = {**os.environ, "ESOP_HOME": str(tmp_path), "ESOP_SCRATCH": str(open_folder)}
    with subprocess.Popen([ESOP, "judge", SUM, source], env=env) as command:
        assert eventually(lambda: named("cc1plus", command.pid))
        family = psutil.Process(command.pid).children(recursive=True)
        command.kill()
    assert eventually(lambda: not any(map(name_of, family)), seconds=1)
    assert len(list(open_folder.iterdir())) == 1
    esop("judge", SUM, SUM_C, home=tmp_path, ESOP_SCRATCH=str(open_folder))
    assert list(open_folder.iterdir()) == []

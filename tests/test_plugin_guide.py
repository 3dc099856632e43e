"""The example of docs/plugins.md, built as a package of its own and run in a fresh process."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).parent.parent
GUIDE = (ROOT / "docs/plugins.md").read_text()
EXAMPLE = ROOT / "examples/esop-magic"

USE = """
from pathlib import Path
from classroom import Classroom
from marked_class import hand_in
from esop.cli import main

Path("a.py").write_text("day = 24\\nprint(int(input()) * day * 3600 + 7)\\n")
main(["magic", "a.py"], standalone_mode=False)

room = Classroom(Path.cwd())
submission = hand_in(room, room.ann, Path("a.py").read_text())
room.do_chores()
ann, tom, page = room.client(room.ann), room.client(room.tom), f"/courses/{room.course}/magic"
assert "Give 3600 a name." in ann.get(f"/submissions/{submission}/figures").text
assert page in tom.get(f"/courses/{room.course}").text
assert f"#{submission}</a>: 2<" in tom.get(page).text
assert ann.get(page).status_code == 404
"""


def test_the_example_installs_and_its_metric_command_chore_and_page_work(tmp_path):
    source, site, home = shutil.copytree(EXAMPLE, tmp_path / "source"), tmp_path / "site", tmp_path
    site.mkdir()
    build = ["-c", "import setuptools; setuptools.setup()", "-q"]
    steps = ["egg_info", "--egg-base", site, "build_py", "--build-lib", site]
    subprocess.run([sys.executable, *build, *steps], cwd=source, check=True)
    shutil.rmtree(source)

    path = [str(site), str(ROOT / "tests"), *filter(None, [os.environ.get("PYTHONPATH")])]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(path), "ESOP_HOME": str(home)}
    ran = subprocess.run(
        [sys.executable, "-c", USE], cwd=home, env=environment, capture_output=True, text=True
    )
    assert (ran.returncode, ran.stdout) == (0, "a.py:2: 3600\na.py:2: 7\n"), ran.stderr


def test_the_guide_names_every_group_and_kit_module_and_quotes_the_example():
    groups = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["entry-points"]
    kit = [f"esop.kit.{path.stem}" for path in (ROOT / "esop/kit").glob("[a-z]*.py")]
    assert [name for name in (*groups, *kit) if f"`{name}`" not in GUIDE] == []
    code = "".join(
        path.read_text() for path in EXAMPLE.rglob("*") if path.suffix in (".py", ".toml")
    )
    quotes = re.findall(r"```(?:python|toml)\n(.*?)```", GUIDE, re.DOTALL)
    assert quotes and [quote for quote in quotes if quote not in code] == []

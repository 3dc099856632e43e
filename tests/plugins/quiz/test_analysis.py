import json

import numpy as np
import pytest
from click.testing import CliRunner

from esop.cli import main
from esop.plugins.quiz.analysis.items import analyse, cronbach_alpha

SCORES = np.array([[1, 1, 1], [1, 1, 0], [1, 0, 0], [0, 0, 0]], float)


def test_figures_worked_by_hand():
    analysis = analyse("abc", SCORES, [[], [], []])
    assert analysis.alpha == pytest.approx(0.75)
    assert [item.difficulty for item in analysis.items] == [0.75, 0.5, 0.25]
    assert analysis.items[1].discrimination == pytest.approx(0.5**0.5)
    assert analysis.spread == (1, 0, 0, 1, 0, 0, 1, 0, 0, 1)


def test_what_cannot_be_measured_is_none():
    assert cronbach_alpha(SCORES[:1]) is None
    assert cronbach_alpha(SCORES[:, :1]) is None
    assert analyse("ab", np.ones((3, 2)), [[], []]).items[0].discrimination is None


def test_a_drawn_question_counts_only_those_who_got_it():
    scores = np.c_[SCORES, [1, np.nan, 0, np.nan]]
    analysis = analyse("abcd", scores, [[]] * 4)
    assert (analysis.items[3].students, analysis.items[3].difficulty) == (2, 0.5)
    assert analysis.alpha == pytest.approx(0.75)


def test_the_command_flags_the_miskeyed_question_alone(tmp_path):
    random = np.random.default_rng(0)
    knows = random.normal(size=(200, 1)) + random.normal(size=(200, 12)) > 0
    cells = np.where(knows, "A", random.choice(list("BCD"), knows.shape))
    header = ",".join(f"q{n}" for n in range(1, 13))
    (tmp_path / "a").write_text("\n".join([header, *map(",".join, cells)]))
    (tmp_path / "k").write_text(f"{header}\n{'A,' * 11}C")
    line = ["quiz", "analyse", str(tmp_path / "a"), "--key", str(tmp_path / "k")]
    items = json.loads(CliRunner().invoke(main, [*line, "--json"]).stdout)["items"]
    assert [item["name"] for item in items if item["flags"]] == ["q12"]
    assert "likely_wrong_key" in items[11]["flags"]
    assert sum(option["count"] for option in items[0]["options"]) == 200
    assert "q12: the right answer may be “A”" in CliRunner().invoke(main, line).stdout

import re
from pathlib import Path

import esop


def test_no_pattern_repeats_a_group_possessively():
    """Python 3.11.2, which Debian 12 has, matches those wrongly. Write `(?>(?:...)*)`."""
    folders = [each for each in Path(esop.__file__).parent.iterdir() if each.name != "problems"]
    sources = [path for folder in folders for path in folder.rglob("*.py")]
    assert len(sources) > 100
    pattern = re.compile(r"(?<!\\)\)(?:[*+?]|\{[\d,]+\})\+")
    assert [path.name for path in sources if pattern.search(path.read_text("utf-8"))] == []

import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest

import esop.learning
from esop.contracts import InputError
from esop.learning import (
    Classifier,
    Network,
    Shape,
    Training,
    dump_model,
    load_model,
    parse_model,
    save_model,
    storage,
    train_network,
)

ROWS = np.arange(20.0).reshape(10, 2)


@pytest.fixture(scope="module")
def network():
    return train_network(ROWS, ROWS[:, 0], Shape((3,), rising=(1,)), Training(epochs=5))


def test_a_saved_model_answers_the_same(network, tmp_path):
    save_model(network, tmp_path / "model")
    loaded = load_model(Network, tmp_path / "model")
    assert loaded.shape == network.shape
    assert loaded.predict(ROWS).tolist() == network.predict(ROWS).tolist()
    assert [path.name for path in tmp_path.iterdir()] == ["model"]


def test_a_damaged_model_is_refused_or_unharmed(network):
    content = dump_model(network)
    with pytest.raises(InputError, match="m: This file is damaged"):
        parse_model(Network, content[:-30], "m")
    for place in range(0, len(content), 37):
        with suppress(InputError):
            spoiled = content[:place] + bytes([content[place] ^ 1]) + content[place + 1 :]
            assert dump_model(parse_model(Network, spoiled)) == content


def test_a_newer_model_and_another_kind_are_named(network, monkeypatch):
    with pytest.raises(InputError, match="another kind"):
        parse_model(Classifier, dump_model(network))
    with monkeypatch.context() as patch:
        patch.setattr(storage, "FORMAT", storage.FORMAT + 1)
        content = dump_model(network)
    with pytest.raises(InputError, match="A newer ESOP"):
        parse_model(Network, content)


def test_a_kernel_is_compiled_once_where_its_folder_cannot_be_written(tmp_path):
    shutil.copy(Path(esop.learning.__file__).with_name("tree_kernel.py"), tmp_path)
    (tmp_path / "__pycache__").touch()  # stops root too, as a file mode would not
    script = "from tree_kernel import grow; print(grow.stats.cache_hits.total())"
    environment = {**os.environ, "XDG_CACHE_HOME": str(tmp_path / "user"), "NUMBA_OPT": "0"}
    environment.pop("NUMBA_CACHE_DIR", None)
    runs = [
        subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, env=environment)
        for _ in range(2)
    ]
    assert runs == [b"0\n", b"1\n"]

import pytest

from esop.contracts import InputError
from esop.home import open_home


def test_the_home_is_made_and_closed_to_others(tmp_path, monkeypatch):
    monkeypatch.setenv("ESOP_HOME", str(tmp_path / "a/b"))
    assert open_home().stat().st_mode & 0o777 == 0o700


def test_a_folder_that_all_users_share_is_refused_and_left_open(tmp_path, monkeypatch):
    tmp_path.chmod(0o1777)
    monkeypatch.setenv("ESOP_HOME", str(tmp_path))
    with pytest.raises(InputError, match="the folder is shared"):
        open_home()
    assert tmp_path.stat().st_mode & 0o777 == 0o777

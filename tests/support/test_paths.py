import pytest

from bot.support.errors import FileError
from bot.support.paths import data_folder, read_file, write_file


def test_the_data_folder_can_be_moved(home):
    assert data_folder() == home


def test_a_file_over_its_limit_is_refused(tmp_path):
    write_file(tmp_path / "new" / "雷.txt", b"12345")
    assert read_file(tmp_path / "new" / "雷.txt", max_bytes=5) == b"12345"
    with pytest.raises(FileError, match="larger than the limit"):
        read_file(tmp_path / "new" / "雷.txt", max_bytes=4)


def test_a_failed_write_leaves_what_was_there(tmp_path, monkeypatch):
    path = tmp_path / "kept.txt"
    path.write_bytes(b"old")

    def fill_the_disk(draft, content):
        draft.touch()
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(type(path), "write_bytes", fill_the_disk)
    with pytest.raises(FileError, match="no space left"):
        write_file(path, b"new")
    assert [(file.name, file.read_bytes()) for file in tmp_path.iterdir()] == [("kept.txt", b"old")]

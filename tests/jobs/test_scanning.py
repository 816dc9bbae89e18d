import os
import sys
from pathlib import Path

import pytest

from lexdesk.jobs.control import ImportControl
from lexdesk.jobs.scanning import scan

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs links and pipes")


def scanned(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("x")
    found = scan([folder], ImportControl())
    problems = {Path(path).name: cause for path, cause in found.problems.items()}
    return [Path(path).relative_to(folder).as_posix() for path in found.files], problems


def test_every_file_is_found_but_lock_and_system_files(tmp_path):
    passed_over = ("~$draft.docx", "Thumbs.db", "sub/.DS_Store", "__MACOSX/a.pdf")
    found = scanned(tmp_path, "b.PDF", "A.pdf", "sub/deep/prices.xlsx", *passed_over)
    assert found == (["A.pdf", "b.PDF", "sub/deep/prices.xlsx"], {})


def test_a_path_is_absolute_and_counted_once(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.pdf").write_text("x")
    assert list(scan(["a.pdf", ".", tmp_path / "a.pdf"], ImportControl()).files) == [str(Path.cwd() / "a.pdf")]
    assert list(scan("a.pdf", ImportControl()).files) == [str(Path.cwd() / "a.pdf")]


@posix_only
def test_links_are_followed_once_and_oddities_are_reported(tmp_path):
    (tmp_path / "real").mkdir()
    (tmp_path / "alias").symlink_to(tmp_path / "real")
    (tmp_path / "real" / "loop").symlink_to(tmp_path)
    (tmp_path / "dangling").symlink_to(tmp_path / "gone")
    (tmp_path / "self").symlink_to(tmp_path / "self")
    os.mkfifo(tmp_path / "pipe")
    files, problems = scanned(tmp_path, "real/a.pdf")
    assert files == ["real/a.pdf"]
    assert set(problems) == {"dangling", "self", "pipe"}
    assert "no longer exists" in problems["dangling"]


def test_a_folder_that_cannot_be_listed_is_reported(tmp_path, monkeypatch):
    def scandir(path, real=os.scandir):
        if str(path).endswith("private"):
            raise PermissionError(13, "Permission denied")
        return real(path)

    monkeypatch.setattr(os, "scandir", scandir)
    files, problems = scanned(tmp_path, "a.pdf", "private/b.pdf")
    assert files == ["a.pdf"]
    assert problems == {"private": "The folder can't be listed: Permission denied. Nothing in it was read."}


def test_a_missing_path_is_reported(tmp_path):
    assert "no such file" in scanned(tmp_path / "gone")[1]["gone"]

import sqlite3
from types import SimpleNamespace

import pytest

from lexdesk.cli.arguments import parse
from lexdesk.cli.running import REFUSED, run_command
from lexdesk.core import requirements
from lexdesk.library import LexDeskError, Library


def test_an_old_sqlite_is_named_before_a_library_is_made(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    with pytest.raises(LexDeskError, match=r"needs SQLite 3\.35"):
        Library(tmp_path / "new.lexdesk")
    assert not (tmp_path / "new.lexdesk").exists()


@pytest.mark.parametrize("folder", ["System32", "python"])
def test_windows_without_the_cpp_runtime_is_told_what_to_install(folder, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(requirements, "sys", SimpleNamespace(platform="win32", base_prefix=tmp_path / "python"))
    monkeypatch.setenv("SYSTEMROOT", str(tmp_path))
    assert run_command(parse(["extract", str(tmp_path)])) == REFUSED
    assert "Visual C++ Redistributable" in capsys.readouterr().err

    (tmp_path / folder).mkdir()
    for name in ("msvcp140.dll", "msvcp140_1.dll"):
        (tmp_path / folder / name).touch()
    requirements.check_system()

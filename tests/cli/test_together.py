"""`columns`, `pack` and `merge`."""

import json
import zipfile

from lexdesk.cli.arguments import parse
from lexdesk.cli.running import run_command
from tests.support.libraries import analysis_of, fill


def lexdesk(library, *words):
    return run_command(parse([*map(str, words), "--library", str(library)]))


def test_a_register_is_imported_packed_edited_elsewhere_and_merged(tmp_path, capfd):
    (tmp_path / "a.txt").write_text("1. The Buyer pays.")
    fill(ours := tmp_path / "Falcon.lexdesk", {"a.txt": analysis_of(["1. The Buyer pays."])})
    (sheet := tmp_path / "register.csv").write_text("File,Owner,Review\na.txt,Kim,01/02/2027\nb.txt,Lee,\n")
    assert lexdesk(ours, "columns", "--import", sheet) == 2
    assert "--dates day-first" in capfd.readouterr().err
    assert lexdesk(ours, "columns", "--import", sheet, "--dates", "day-first") == 1
    assert "Row 3, b.txt" in capfd.readouterr().out

    assert lexdesk(ours, "pack", tmp_path / "out.zip") == 0
    with zipfile.ZipFile(tmp_path / "out.zip") as archive:
        archive.extractall(tmp_path / "dana")
    theirs = tmp_path / "dana" / "Falcon.lexdesk"
    for library, name in ((ours, "Pat"), (theirs, "Dana")):
        assert lexdesk(library, "columns", "--set", "owner", name, "--query", "review:2027-02", "--reviewer", name) == 0
    assert lexdesk(ours, "merge", theirs, "--json") == 0
    assert json.loads(capfd.readouterr().out)["message"] == "Reviewers disagree on Owner. Pat: Pat. Dana: Dana."


def test_a_mistyped_path_is_an_error_and_in_no_export(tmp_path, capfd):
    fill(library := tmp_path / "Falcon.lexdesk", {"a.txt": analysis_of(["1. The Buyer pays."])})
    assert lexdesk(library, "add", tmp_path / "Contarcts") == 1
    assert "Contarcts" in capfd.readouterr().err
    assert lexdesk(library, "export", tmp_path / "out.csv") == 0
    assert "Contarcts" not in (tmp_path / "out.csv").read_text("utf-8")

import json
import os
import subprocess
import sys
from pathlib import Path

import pymupdf
import pytest

from lexdesk.cli import add, extract
from lexdesk.cli.arguments import parse
from lexdesk.cli.running import run_command
from tests.support.contracts import NDA, contract_pdf
from tests.support.libraries import analysis_of, fill
from tests.support.portfolio import agreement
from tests.support.processes import ROOT
from tests.support.searchable import CONTRACTS


@pytest.fixture
def lexdesk(capsys):
    """Runs a command, and gives its exit status, standard output and standard error."""

    def run(*argv):
        return run_command(parse(list(map(str, argv)))), *capsys.readouterr()

    return run


@pytest.fixture
def stored(tmp_path):
    fill(tmp_path / "stored.lexdesk", CONTRACTS)
    return tmp_path / "stored.lexdesk"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "in" / "deeper").mkdir(parents=True)
    (tmp_path / "in" / "deeper" / "nda.pdf").write_bytes(contract_pdf(NDA))
    (tmp_path / "in" / "empty.pdf").touch()
    return tmp_path / "in"


def by_name(lines):
    return {Path(record["path"]).name: record for record in map(json.loads, lines.splitlines())}


def test_extract_and_an_export_give_the_same_lines_and_a_bad_file_gives_status_1(lexdesk, folder, tmp_path):
    status, extracted, errors = lexdesk("extract", "--json", folder)
    assert status == 1
    assert "empty.pdf" in errors
    assert {name: line["status"] for name, line in by_name(extracted).items()} == {
        "nda.pdf": "ok",
        "empty.pdf": "unreadable",
    }

    status, table, errors = lexdesk("add", folder)
    assert status == 1
    assert "Failed" in table.splitlines()[-1]
    assert "2 files" in errors
    assert lexdesk("export", tmp_path / "out.jsonl", "--paths", "--notes")[0] == 0
    assert by_name((tmp_path / "out.jsonl").read_text("utf-8"))["nda.pdf"] == by_name(extracted)["nda.pdf"]


def test_extract_prints_a_table(lexdesk, folder):
    status, table, _ = lexdesk("extract", folder / "deeper", "--fields", "governing_law,source_code_escrow")
    assert status == 0
    assert "Governing law" in table
    assert "Not found: Source code escrow" in table


@pytest.mark.parametrize("command", [extract, add])
def test_a_terminal_is_asked_for_the_password_until_it_is_right(lexdesk, tmp_path, monkeypatch, command):
    with pymupdf.open(stream=contract_pdf(NDA)) as pdf:
        pdf.save(tmp_path / "locked.pdf", encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="sesame")
    typed = iter(["wrong", "sesame"])
    monkeypatch.setattr(command, "can_ask", lambda: True)
    monkeypatch.setattr(command, "ask_password", lambda source: next(typed))
    status, lines, _ = lexdesk(command.__name__.rpartition(".")[2], "--json", tmp_path / "locked.pdf")
    assert (status, json.loads(lines)["pages"]) == (0, 1)


def test_search_prints_one_object_a_contract(lexdesk, stored):
    status, lines, hint = lexdesk("search", "--library", stored, "--json", "assign", "-has:insurance")
    [(name, record)] = by_name(lines).items()
    [hit] = record["hits"]
    assert (status, name, hit["page"], hit["citation"]) == (0, "supply.pdf", 1, "§ 4, p. 1")
    assert [hit["text"][start:end] for start, end in hit["matches"]] == ["assign"]
    assert "left out" in hint


def test_contract_text_is_never_markup_or_an_escape_sequence(lexdesk, tmp_path):
    fill(tmp_path / "a.lexdesk", {"[red].pdf": analysis_of(["Rent is [bold]due[/nope] :smile: \x1b[2J monthly."])})
    _, printed, _ = lexdesk("search", "--library", tmp_path / "a.lexdesk", "rent")
    assert "[red].pdf" in printed
    assert "[bold]due[/nope] :smile:  [2J" in printed


def test_export_of_what_a_query_finds(lexdesk, stored, tmp_path):
    out = tmp_path / "out.csv"
    assert lexdesk("export", "--library", stored, out, "--query", "party:acme", "--fields", "insurance")[0] == 0
    assert [line.split(",")[4] for line in out.read_text("utf-8").splitlines()] == ["Insurance", "Not found", "Yes"]


def test_a_mistyped_query_does_not_empty_an_earlier_export(lexdesk, stored, tmp_path):
    out = tmp_path / "out.csv"
    out.write_text("earlier")
    status, _, errors = lexdesk("export", "--library", stored, out, "--query", "has:insuranse")
    assert (status, out.read_text()) == (2, "earlier")
    assert "has:insurance" in errors


def test_a_missing_library_is_refused_and_not_created(lexdesk, tmp_path):
    status, printed, errors = lexdesk("search", "--library", tmp_path / "typo.lexdesk", "rent")
    assert (status, printed, list(tmp_path.iterdir())) == (2, "", [])
    assert errors.startswith("lexdesk: There is no library")


def test_ctrl_c_is_calm(lexdesk, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(extract, "extract", interrupt)
    assert lexdesk("extract", "a.pdf") == (130, "", "Stopped.\n")


def test_search_writes_utf8_and_loads_no_heavy_library(stored):
    command = [sys.executable, "-X", "importtime", "-m", "lexdesk", "search", "--library", stored, "societe"]
    done = subprocess.run(
        command, capture_output=True, cwd=ROOT, env=os.environ | {"PYTHONIOENCODING": "ascii"}, check=True
    )
    assert "Société" in done.stdout.decode()
    assert not any(name in done.stderr for name in (b"PySide6", b"pymupdf", b"onnxruntime", b"xlsxwriter"))


@pytest.mark.skipif(os.name != "posix", reason="a closed pipe is another error on Windows")
@pytest.mark.parametrize("options", [[], ["--json"]])
def test_a_closed_pipe_is_calm(stored, options):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "lexdesk", "search", "--library", stored, *options, "law"]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, cwd=ROOT, check=False)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_renewals_as_json_as_a_table_and_as_a_calendar(lexdesk, tmp_path):
    fill(tmp_path / "l.lexdesk", {"a.pdf": agreement(), "b.pdf": agreement(end="2022-06-30"), "c.pdf": "Empty."})
    asked = ("renewals", "--library", tmp_path / "l.lexdesk", "--today", "2027-01-02")
    line = by_name(lexdesk(*asked, "--json")[1])["a.pdf"]
    assert (line["next_notice_deadline"], line["earliest_exit"]) == ("2028-01-01", "2028-03-31")
    status, table, _ = lexdesk(*asked, "--within", "120", "--explain", "--calendar", tmp_path / "due.ics")
    assert (status, "a.pdf" in table, "b.pdf" in table, "c.pdf" in table) == (0, False, True, True)
    assert "DTSTART;VALUE=DATE:20270401" in (tmp_path / "due.ics").read_text()

from pathlib import Path

import pytest

from lexdesk.cli.arguments import COMMANDS, parse
from lexdesk.core.options import OcrDriver


@pytest.mark.parametrize("argv", [[], ["a.pdf", "b/c"], ["--library", "search", "a.pdf"]])
def test_without_a_command_the_window_is_wanted(argv):
    assert parse(argv).command is None


@pytest.mark.parametrize(
    "argv", ["--library x.db search rent", "search --library x.db rent", "search rent --library=x.db"]
)
def test_the_library_may_be_named_anywhere(argv):
    arguments = parse(argv.split())
    assert (arguments.command, arguments.library, arguments.query) == ("search", Path("x.db"), ["rent"])


def test_a_query_may_start_with_a_minus():
    assert parse(["search", "-has:insurance", "--json"]).query[0].strip() == "-has:insurance"
    assert parse(["export", "out.csv", "--query", "-has:insurance"]).query.strip() == "-has:insurance"


def test_options_of_extract():
    arguments = parse(["extract", "a.pdf", "--ocr", "pytesseract", "b.pdf", "--fields", "parties,insurance"])
    assert arguments.paths == [Path("a.pdf"), Path("b.pdf")]
    assert (arguments.ocr, arguments.fields) == (OcrDriver.PYTESSERACT, ["parties", "insurance"])


@pytest.mark.parametrize("argv", ["serach rent", "extract", "extract -j a.pdf", "search rent --limit 0"])
def test_a_mistake_exits_with_status_2(argv):
    with pytest.raises(SystemExit, match="2"):
        parse(argv.split())


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_and_option_is_documented(command, capsys):
    page = (Path(__file__).parents[2] / "docs" / "command-line.md").read_text("utf-8")
    with pytest.raises(SystemExit):
        parse([command, "--help"])
    options = {word for word in capsys.readouterr().out.split() if word.startswith("--")} - {"--help"}
    assert [name for name in (f"lexdesk {command}", *options) if name not in page] == []

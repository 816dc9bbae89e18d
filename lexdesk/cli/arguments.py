"""What may be typed after `lexdesk`. The window starts through here too, so nothing heavy is imported."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from datetime import date
from pathlib import Path

from lexdesk import __version__
from lexdesk.core.options import OcrDriver

COMMANDS = {
    "extract": "analyse files and print their answers; nothing is stored",
    "add": "analyse files and keep them in a library",
    "search": "find contracts in a library",
    "export": "write a library to a .csv, .xlsx, .jsonl, .docx, .pdf or .ics file",
    "redline": "write the changes between two files as a Word file with tracked changes",
    "renewals": "list notice deadlines and end dates, the soonest first",
    "check": "check a library against a playbook, the worst contracts first",
    "ask": "put a question to every contract in a library",
    "teach": "add a yes-or-no field to a library from example passages, or give it new examples",
    "columns": "list, add or fill in columns of your own, or import them from a CSV or Excel register",
    "pack": "put a library and its originals into one .zip file, for a colleague",
    "merge": "take in what a colleague entered in their copy of a library",
    "evaluate": "score the models on a CUAD release, or on what a library's user has verified",
}


def parse(argv: Sequence[str]) -> Namespace:
    """`command` is None where the window is wanted. Exits with status 2 on a mistake."""
    window = _window_parser()
    rest = list(argv)
    # `--library FILE` may come before the command as well as after it.
    at = next((i for i, word in enumerate(rest) if word[:1] != "-" and (i == 0 or rest[i - 1] != "--library")), None)
    if at is not None and rest[at] in COMMANDS:
        command = rest.pop(at)
        if command in ("search", "export", "columns", "check"):
            rest = list(map(_kept_from_options, rest))
        return _command_parser(command).parse_intermixed_args(rest)
    arguments = window.parse_intermixed_args(rest)
    # A missing file with a folder or an extension is the window's to report; a bare word is a mistyped command.
    for path in arguments.paths[:1]:
        if str(path).isalpha() and not path.exists():
            window.error(f"“{path}” is neither a file nor a command ({', '.join(COMMANDS)})")
    return arguments


def _kept_from_options(word: str) -> str:
    """A query such as -has:insurance would otherwise be read as the option -h."""
    return f" {word}" if word[:1] == "-" and word[1:2] != "-" and word != "-h" else word


def _window_parser() -> ArgumentParser:
    commands = "\n".join(f"  {name:9} {summary}" for name, summary in COMMANDS.items())
    parser = ArgumentParser(
        prog="lexdesk",
        usage="lexdesk [--library FILE] [PATH ...]\n       lexdesk COMMAND ...",
        description="Offline contract triage. Without a command, opens the window.",
        epilog=f"commands:\n{commands}\n\n`lexdesk COMMAND --help` says more.",
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.set_defaults(command=None)
    parser.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="files or folders to add in the window")
    parser.add_argument("--version", action="version", version=f"LexDesk {__version__}")
    _library_option(parser)
    return parser


def _command_parser(command: str) -> ArgumentParser:
    parser = ArgumentParser(
        prog=f"lexdesk {command}", description=f"{COMMANDS[command][0].upper()}{COMMANDS[command][1:]}."
    )
    parser.set_defaults(command=command)
    if command not in ("extract", "evaluate", "redline"):
        _library_option(parser)
    if command not in ("export", "redline", "teach", "pack"):
        parser.add_argument("--json", action="store_true", help="print one JSON object a line and nothing else")
    if command in ("extract", "add"):
        parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="files, or folders to read recursively")
        parser.add_argument(
            "--ocr",
            type=OcrDriver,
            choices=list(OcrDriver),
            help="the quickest, the packaged Tesseract or an installed one (default: as in the window's settings)",
        )
    if command in ("extract", "export"):
        parser.add_argument("--fields", type=_ids, metavar="ID,ID", help="only these fields (default: all)")
    if command == "search":
        parser.add_argument("query", nargs="+", metavar="QUERY", help='such as: "change of control" -has:insurance')
        parser.add_argument("--limit", type=_positive, metavar="N", help="at most N contracts (default: all)")
    if command == "export":
        parser.add_argument("out", type=Path, metavar="OUT", help="the file to write; its extension picks the format")
        parser.add_argument("--query", metavar="QUERY", help="only the contracts that this search finds")
        parser.add_argument("--notes", action="store_true", help="include the notes that people added")
        parser.add_argument("--paths", action="store_true", help="give each file's whole path, not only its name")
        parser.add_argument("--amended", action="store_true", help="one row for an agreement and its amendments")
        parser.add_argument("--matter", metavar="NAME", help="heads Word and Excel files (default: the library's name)")
    if command == "redline":
        parser.add_argument("old", type=Path, metavar="OLD", help="the earlier version, in any format that is read")
        parser.add_argument("new", type=Path, metavar="NEW", help="the later version")
        parser.add_argument("out", type=Path, metavar="OUT.docx", help="the file to write, which must not exist yet")
    if command == "renewals":
        parser.add_argument("--today", type=_day, metavar="DATE", help="as of this day, such as 2027-01-31")
        parser.add_argument("--within", type=_positive, metavar="DAYS", help="only what is due so soon, or is undated")
        parser.add_argument("--calendar", type=Path, metavar="OUT.ics", help="also write the dates to a calendar file")
        parser.add_argument("--explain", action="store_true", help="show the arithmetic")
    if command == "check":
        _check_options(parser)
    if command == "ask":
        parser.add_argument("question", nargs="+", metavar="QUESTION", help='such as "Can they raise their prices?"')
        parser.add_argument("--save", metavar="FIELD_ID", help="keep it as a field; a name in words will do")
    if command == "teach":
        parser.add_argument("field", metavar="FIELD_ID", help="such as severability; a name in words will do")
        parser.add_argument("examples", type=Path, metavar="EXAMPLES.txt", help="one example passage a line")
    if command == "columns":
        _column_options(parser)
    if command == "pack":
        parser.add_argument("out", type=Path, metavar="OUT.zip", help="the file to write")
        parser.add_argument("--locked-text", action="store_true", help="include the text of PDFs that need a password")
    if command == "merge":
        parser.add_argument("other", type=Path, metavar="OTHER.lexdesk", help="their library, or a packed matter")
    if command == "evaluate":
        parser.add_argument("folder", type=Path, metavar="FOLDER", help="a CUAD release's folder, or a library file")
    return parser


def _check_options(parser: ArgumentParser) -> None:
    parser.add_argument("--playbook", metavar="FILE", help="a file, or a playbook's name (default: the library's)")
    parser.add_argument("--query", metavar="QUERY", help="only the contracts that this search finds")
    parser.add_argument("--company", action="append", metavar="NAME", help="who is us (default: as in the library)")
    parser.add_argument("--report", type=Path, metavar="OUT", help="also write the findings to a .docx or .pdf file")
    parser.add_argument("--brief", type=Path, metavar="OUT", help="also write one contract's brief, likewise")
    parser.add_argument("--notes", action="store_true", help="put the notes on accepted deviations in those files")


def _column_options(parser: ArgumentParser) -> None:
    task = parser.add_mutually_exclusive_group()
    task.add_argument("--import", dest="sheet", type=Path, metavar="SHEET", help='a register with a "File" column')
    task.add_argument("--add", metavar="NAME", help="add an empty column")
    task.add_argument("--set", nargs=2, metavar=("COLUMN", "VALUE"), help="for the contracts that --query finds")
    task.add_argument("--remove", metavar="COLUMN", help="erase a column and its values")
    parser.add_argument("--dates", choices=("day-first", "month-first"), help="how the register writes 01/02/2027")
    parser.add_argument("--kind", choices=("text", "date", "sum", "pick-list", "tags"), default="text")
    parser.add_argument("--choices", default="", metavar="A,B", help="of a pick-list")
    parser.add_argument("--query", metavar="QUERY", help="a search")
    parser.add_argument("--reviewer", metavar="NAME", help="whom the history names (default: as in the settings)")


def _library_option(parser: ArgumentParser) -> None:
    parser.add_argument("--library", type=Path, metavar="FILE", help="the library (default: the one the window uses)")


def _ids(text: str) -> list[str]:
    ids = text.replace(",", " ").split()
    if not ids:
        raise ArgumentTypeError("name at least one field")
    return ids


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError as error:
        raise ArgumentTypeError(f"“{text}” is not a date like 2027-01-31") from error


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"“{text.strip()}” is not a number above 0")
    return int(text)

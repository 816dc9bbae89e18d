"""Output for people and for programs. Results go to standard output, and all else to standard error."""

import getpass
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Self

from rich import box
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, TextColumn, TimeRemainingColumn
from rich.progress import Progress as Bars
from rich.table import Column, Table
from rich.text import Text

from lexdesk.core.source import Source
from lexdesk.export.record import Record, json_line
from lexdesk.library import Progress

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_WIDTH_OF_A_PIPE = 120


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # rich would exit with status 1, which here means an unread file


def plain(text: str, style: str = "") -> Text:
    """Makes a contract's text or a file name safe to print: no markup or escape sequences, and the same offsets."""
    return Text(_CONTROLS.sub(" ", text), style)


def results() -> Console:
    return _Console(highlight=False, width=None if sys.stdout.isatty() else _WIDTH_OF_A_PIPE)


def results_table(*columns: Column | str, title: str | None = None) -> Table:
    return Table(*columns, title=title, title_justify="left", box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)


def tell(message: str) -> None:
    _messages().print(plain(message), soft_wrap=True)


def print_json(record: Record) -> None:
    sys.stdout.buffer.write(json_line(record))
    sys.stdout.buffer.flush()


class ProgressBar:
    """Drawn only on a terminal, and gone when the work ends."""

    def __init__(self, verb: str) -> None:
        self._bars = Bars(
            TextColumn(verb),
            BarColumn(),
            MofNCompleteColumn(),
            TimeRemainingColumn(),
            console=_messages(),
            transient=True,
            redirect_stdout=False,
            refresh_per_second=4,
            disable=not _messages().is_terminal,
        )
        self._task = self._bars.add_task(verb, total=None)

    def __enter__(self) -> Self:
        self._bars.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._bars.stop()

    def show(self, progress: Progress) -> None:
        self.count(progress.done, progress.total)

    def count(self, done: int, total: int) -> None:
        self._bars.update(self._task, completed=done, total=total)

    @contextmanager
    def hidden(self) -> Iterator[None]:
        """Takes the bar away while a result is printed on the same screen."""
        self._bars.stop()
        yield
        self._bars.start()


def can_ask() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and sys.stderr.isatty()


def ask_password(source: Source) -> str:
    """Empty if the user skips the file."""
    try:
        return getpass.getpass(f"Password for {plain(source.name)} (Enter to skip): ")
    except EOFError:
        return ""


@cache
def _messages() -> Console:
    return _Console(stderr=True, highlight=False)

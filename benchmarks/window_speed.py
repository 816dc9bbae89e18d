"""Times the window on a library:  python -m benchmarks.window_speed FOLDER LIBRARY

`benchmarks.library_speed` builds a large one. Copies of some of the folder's PDFs are dropped on the window, and are
removed from the library afterwards. Each figure is by the clock, and then in processor time (for a pause, the main
thread's), which other work on the machine disturbs less.
With QT_QPA_PLATFORM=offscreen no display is needed.
"""

# Qt and nearly all of LexDesk are imported late: spawned workers load this module too, and the start is what is timed.
import argparse
import multiprocessing
import os
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.timing import Times, now, report, since
from lexdesk.core.garbage import loading_the_program

PAGES = 20  # of the file whose first answers are timed
SEARCHES = ("indemn*", '"change of control"', "law:delaware", "-has:cap_on_liability", "terminate notice")
READING_SECONDS = 3  # before the drop: nobody drops a file in the instant that the window opens


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("library", type=Path)
    parser.add_argument("--files", type=int, default=40, help="how many to import while pauses are timed")
    arguments = parser.parse_args()
    from lexdesk.library import Library

    with Library(arguments.library) as library:
        if not library.contracts() or library.unfinished():
            parser.error("the library must hold contracts, all analysed by this version")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(XDG_DATA_HOME=scratch, XDG_CONFIG_HOME=scratch)
        copies = _copies(arguments.folder, arguments.files, Path(scratch))
        session = multiprocessing.get_context("spawn").Process(
            target=_measure, args=(time.time(), arguments.library, copies)
        )
        session.start()  # a new process, so that Python's own start and every import count
        session.join()


def _copies(folder: Path, count: int, scratch: Path) -> list[Path]:
    """The nearest to `PAGES` long first. A comment is added to each, so that none is a duplicate."""
    import pymupdf

    paths = sorted(path for path in folder.rglob("*") if path.suffix.lower() == ".pdf")
    chosen = sorted(paths, key=lambda path: abs(len(pymupdf.open(path)) - PAGES))[: count + 1]
    for path in chosen:
        (scratch / path.name).write_bytes(path.read_bytes() + b"\n% a copy\n")
    return [scratch / path.name for path in chosen]


def _measure(began: float, library: Path, copies: Sequence[Path]) -> None:
    with loading_the_program():
        from lexdesk.gui import app

    application = app.make_application()
    app.introduce(application)
    window = app.start([], library)
    assert window is not None
    window.resize(1366, 768)
    session = _Session(window)
    session.wait(lambda: "parties" in session.snapshot.columns)
    report("usable: the list, with its first answers", [(time.time() - began, time.process_time())])
    session.wait(session.is_still)
    report("usable: every column", [(time.time() - began, time.process_time())])
    print(f"{len(session.snapshot.contracts):,} contracts")
    window.workspace.library.warm_up()
    session.time_browsing()
    session.time_import(copies)
    import psutil

    session.page.model.set_columns(session.snapshot.fields)
    session.wait(session.is_still)
    print(f"{'memory of the window, with every field':48} {psutil.Process().memory_info().rss / 1e6:10,.0f} MB")
    window.workspace.library.remove(set(session.snapshot.contracts) - session.known)
    window.close()


class _Session:
    def __init__(self, window: Any) -> None:
        self.window, self.page, self.snapshot = window, window.workspace.page, window.workspace.snapshot
        self.known = set(self.snapshot.contracts)
        self._gaps: list[Times] = []
        self._busy: Any = None

    def is_still(self) -> bool:
        from lexdesk.gui.worker import Worker

        if self._busy is None or not self._busy.is_busy:  # finding the workers at every turn would slow them
            everyone = (self.window.workspace.importer, *self.window.findChildren(Worker))
            self._busy = next((one for one in everyone if one.is_busy), None)
        return self._busy is None

    def wait(self, is_done: Callable[[], object]) -> None:
        """In the event loop, noting how long it goes without a turn."""
        from PySide6.QtCore import QEventLoop, Qt, QTimer

        loop, timer, last = (
            QEventLoop(),
            QTimer(self.window, interval=4, timerType=Qt.TimerType.PreciseTimer),
            [now(time.thread_time)],
        )

        def turn() -> None:
            self._gaps.append(since(last[0], time.thread_time))
            if is_done():
                loop.quit()
            last[0] = now(time.thread_time)

        timer.timeout.connect(turn)
        timer.start()
        loop.exec()
        timer.stop()

    def time_browsing(self) -> None:
        from lexdesk.core.answer import Status
        from lexdesk.gui.grid.filters import ColumnFilter

        page, model, workspace = self.page, self.page.model, self.window.workspace
        report("sort", [self._timed(partial(page.grid.sort_by, one)) for one in model.columns for _ in range(3)])
        filters = (ColumnFilter(frozenset({Status.FOUND})), ColumnFilter(text="an"), ColumnFilter())
        changes = [partial(model.set_filter, column, wanted) for column in model.columns[1:] for wanted in filters]
        report("filter", [self._timed(change) for change in changes])
        listed, shown = zip(*map(self._time_search, SEARCHES), strict=True)
        report("search, to its list of contracts", listed)
        report("search, to its first passages", shown)
        for board in page.boards:
            self._gaps = []
            report(board.title, [self._timed(partial(page.show_board, board))])
            report("  longest pause", [max(self._gaps)])
        page.show_all_in_scope()
        self._gaps = []
        report(
            "Compare Wordings", [self._timed(partial(workspace.commands.wordings_requested.emit, "anti_assignment"))]
        )
        report("  longest pause", [max(self._gaps)])
        workspace.wordings.closed.emit()
        start = now()
        workspace.commands.open_requested.emit(min(model.rows), None)
        self.window.repaint()
        report("opening a contract, to its answers", [since(start)])
        self.wait(self.is_still)
        workspace.reader.closed.emit()

    def time_import(self, copies: Sequence[Path]) -> None:
        rested = time.time() + READING_SECONDS
        self.wait(lambda: time.time() > rested)
        start = now()
        self.window.take(copies[:1])
        self.wait(lambda: any(self.snapshot.cell(one, "parties") for one in self.snapshot.just_added))
        report(f"first answers for a file of {PAGES} pages", [since(start)])
        self.wait(self.is_still)
        self._gaps = []
        self._timed(partial(self.window.take, copies[1:]))
        longest = (max(gap[0] for gap in self._gaps), max(gap[1] for gap in self._gaps))
        report(f"longest pause in importing {len(copies) - 1} files", [longest])

    def _time_search(self, query: str) -> tuple[Times, Times]:
        search, passages, start = self.page.search, self.page.results.passages, now()
        former = passages.results
        search.setText(query)
        search.search()  # without the wait for more typing
        self.wait(lambda: search.query == query)
        listed = since(start)
        self.wait(lambda: passages.results is not former or self.is_still())
        shown = since(start)
        self.wait(self.is_still)
        return listed, shown

    def _timed(self, act: Callable[[], object]) -> Times:
        """Until the result is painted."""
        start = now()
        act()
        self.wait(self.is_still)
        return since(start)


if __name__ == "__main__":
    main()

"""Times what an import costs apart from its models:  python -m benchmarks.import_speed FOLDER

reading   reading and outlining every fourth of the folder's digital PDFs, in one process
copies    a file among 500 and among 5,000 identical ones
archive   a member of a ZIP among 200 and among 2,000, each a different contract of three lines
memory    a worker's peak, on 1,000 pages joined from the folder's largest PDFs
"""

import argparse
import multiprocessing
import resource
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

import pymupdf

from benchmarks.timing import Times, report, timed
from lexdesk.core.model_version import model_version
from lexdesk.core.options import ReadOptions
from lexdesk.core.source import Source, digest_of
from lexdesk.jobs import tasks
from lexdesk.library import Library
from lexdesk.reading import read
from lexdesk.sections import outline

LONG_FILE = 1000  # pages
A_FEW = 10


def reading(paths: Sequence[Path], _: Path) -> None:
    pages = []

    def read_all(chosen: Sequence[Path]) -> None:
        for path in chosen:
            outline(document := read(path.read_bytes(), path.name, ReadOptions()))
            pages.append(len(document.pages))

    digital = [path for path in paths[::4] if all(page.get_text() for page in pymupdf.open(path))]
    read_all(digital[:1])  # loads the outline's model
    times = timed(partial(read_all, digital))
    report(f"reading and outlining a page, of {sum(pages[1:]):,}", [_each(times, sum(pages[1:]))])


def copies(_: Sequence[Path], scratch: Path) -> None:
    content = _short_contract(0)

    def make(count: int) -> Path:
        (folder := scratch / f"{count} copies").mkdir()
        for number in range(count):
            (folder / f"{number}.pdf").write_bytes(content)
        return folder

    _report_growth("a file among {:,} identical ones", make, 500)


def archive(_: Sequence[Path], scratch: Path) -> None:
    def make(count: int) -> Path:
        with ZipFile(path := scratch / f"{count} members.zip", "w") as packed:
            for number in range(count):
                packed.writestr(f"{number}.pdf", _short_contract(number))
        return path

    _report_growth("a member of a ZIP of {:,}", make, 200)


def memory(paths: Sequence[Path], scratch: Path) -> None:
    with pymupdf.open() as joined:
        for path in sorted(paths, key=lambda path: -len(pymupdf.open(path))):
            if len(joined) < LONG_FILE:
                joined.insert_pdf(pymupdf.open(path), to_page=LONG_FILE - len(joined) - 1)
        joined.save(long := scratch / "long.pdf")
        pages = len(joined)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as worker:
        times, peak = worker.submit(_as_one_contract, long).result()
    report(f"one contract of {pages:,} pages", [times])
    print(f"{'  peak memory of its worker':48} {peak / 1e6:10,.0f} MB")


def _as_one_contract(path: Path) -> tuple[Times, int]:
    original = tasks.Original(Source(path), digest_of(path.read_bytes()), ReadOptions(), is_kept_whole=True)

    def analyse() -> None:
        if isinstance(scanned := tasks.analyse_to_store(original, {}, model_version()), tasks.Scanned):
            pages = {index: tasks.recognise(original, index) for index in scanned.indexes}
            tasks.analyse_to_store(original, pages, model_version())

    return timed(analyse), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (
        1 if sys.platform == "darwin" else 1024
    )


def _short_contract(number: int) -> bytes:
    with pymupdf.open() as pdf:
        text = f"SUPPLY AGREEMENT\n1. Acme Ltd shall supply {number} bolts to Bolton LLC.\n2. The term is one year."
        pdf.new_page().insert_text((72, 72), text)
        return bytes(pdf.tobytes())


def _report_growth(what: str, make: Callable[[int], Path], fewer: int) -> None:
    """Less the time for a few files, as starting the workers would hide any growth."""
    start, *others = (timed(partial(_add, make(count), count)) for count in (A_FEW, fewer, 10 * fewer))
    for count, times in zip((fewer, 10 * fewer), others, strict=True):
        report(what.format(count), [_each((times[0] - start[0], times[1] - start[1]), count - A_FEW)])


def _add(path: Path, count: int) -> None:
    with Library(path.with_suffix(".lexdesk")) as library:
        if sum(contract.pages for contract in library.add([path])) != count:
            sys.exit(f"Not all of {path} was read.")


def _each(times: Times, count: int) -> Times:
    return times[0] / count, times[1] / count


def main() -> None:
    parts = {part.__name__: part for part in (reading, copies, archive, memory)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    arguments = parser.parse_args()
    paths = sorted(path for path in arguments.folder.rglob("*") if path.suffix.lower() == ".pdf")
    for name in arguments.only:
        with TemporaryDirectory() as scratch:
            parts[name](paths, Path(scratch))


if __name__ == "__main__":
    main()

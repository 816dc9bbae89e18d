"""Times a library's features at 100 and 10,000 contracts:  python -m benchmarks.library_speed FOLDER WORK

The libraries are built in WORK from the PDFs in FOLDER, unless they are there already. They take about 6 GB, and as
much again while a matter is packed.
"""

import argparse
import csv
import multiprocessing
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date, timedelta
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.large_library import build, files_of, templates
from benchmarks.timing import Times, report, timed
from lexdesk.core.display import sort_key
from lexdesk.core.fields import FIELDS_BY_ID
from lexdesk.core.garbage import collect_rarely
from lexdesk.library import Library, Playbook
from lexdesk.playbook.rules import starters

Job = Callable[[], object]
Row = tuple[str, Sequence[Times]]

QUERIES = {
    "words": [
        "agreement",
        "escrow",
        "terminate convenience",
        "termination for convenience",
        '"change of control"',
        '"prior written consent"',
        '"of the"',
        "indemn*",
        "non-compete",
        "party's",
        "§ 8.2",
        "assign NEAR/5 consent",
        "(audit OR inspect) NOT insurance",
    ],
    "as typed": ["limitation of liability"[:end] for end in range(1, 24)],
    "fields": [
        "law:delaware",
        "party:bank",
        "expires:<2015-01-01",
        "has:exclusivity",
        "-has:cap_on_liability",
        "has:anti_assignment law:california merger",
        "file:0042",
    ],
    "questions": [
        "Can they raise their prices?",
        "What happens if somebody buys us?",
        "who owns what we invent",
        "law:delaware Can we hire their staff?",
    ],
}
SORTED_BY = ("parties", "expiration_date", "governing_law", "exclusivity")
_RULES = {rule.require: replace(rule, name=rule.require) for one in starters() for rule in one.rules}
TWENTY_RULES = Playbook("From the starters", tuple(_RULES.values())[:20])
ROUNDS = 3
TEMPLATES = 100
IN_A_DATA_ROOM = 600


class Timer:
    """Each group of features gives rows of a name and its times."""

    GROUPS = ("portfolio", "searching", "browsing", "exports", "commands", "upkeep", "sharing")

    def __init__(self, library: Library, scratch: Path) -> None:
        self._library, self._scratch = library, scratch
        self._contracts = library.contracts()
        self._longest = max(self._contracts, key=lambda contract: contract.pages)

    def searching(self) -> Iterator[Row]:
        library = self._library
        yield from self._once({"first question, which loads the vectors": partial(library.search, "Who pays?")})
        for kind, typed in QUERIES.items():
            yield from self._spread(kind, [partial(library.search, query) for query in typed])
        firsts = {query: library.search(query, 1).contract_ids for typed in QUERIES.values() for query in typed}
        yield from self._spread(
            "passages", [partial(library.hits, query, *ids) for query, ids in firsts.items() if ids]
        )
        hit = library.hits("assign", holder := library.search("assign").contract_ids[0])[0]
        yield from self._once({"similar clauses": partial(library.find_similar, holder, hit.spans)})

    def browsing(self) -> Iterator[Row]:
        library = self._library
        yield from self._spread("sort", [partial(_sort, library, field_id) for field_id in SORTED_BY])
        yield from self._once(
            {
                "list the contracts": library.contracts,
                "needs review": library.needs_review,
                "review queue": partial(library.review_queue, "anti_assignment"),
                "open the longest contract": partial(library.analysis, self._longest.id),
                "confirm an answer": partial(library.confirm, [self._longest.id], "anti_assignment"),
                "undo": library.undo,
            }
        )

    def portfolio(self) -> Iterator[Row]:
        library, first = self._library, self._contracts[0].id
        return self._once(
            {
                "families": library.families.all,  # first, as other work leaves them cached
                "renewals": library.renewals.on,
                "one renewal": partial(library.renewals.of, first),
                "a playbook of 20 rules": partial(library.playbooks.check, TWENTY_RULES, company=["Acme"]),
                "one brief": partial(library.playbooks.brief, first),
                "near-duplicates": library.versions.groups,
                "one contract's versions": partial(library.versions.of, first),
                "counterparties": library.companies.counterparties,
                "overview": partial(library.overview, date.today() + timedelta(1)),  # today's renewals are kept by now
                "wordings of a clause": partial(library.wordings, "anti_assignment"),
            }
        )

    def exports(self) -> Iterator[Row]:
        export, room = self._library.export, [contract.id for contract in self._contracts[:IN_A_DATA_ROOM]]
        kinds = ("csv", "ics", "xlsx", "jsonl")
        jobs = {f"export {kind}": partial(export, self._scratch / f"all.{kind}") for kind in kinds}
        consents = partial(export, ids=room, field_ids=["anti_assignment", "change_of_control"])
        jobs[f"export docx, consents in {IN_A_DATA_ROOM}"] = partial(consents, self._scratch / "consents.docx")
        jobs["export pdf, the longest"] = partial(export, self._scratch / "one.pdf", ids=[self._longest.id])
        return self._once(jobs)

    def commands(self) -> Iterator[Row]:
        path = self._library.path
        commands: dict[str, list[str | Path]] = {
            "--help": [],
            "extract, no files": [self._scratch],
            "add, all unchanged": ["--json", "--library", path, files_of(path)],
            "search": ["--library", path, "--limit", "10", "escrow"],
            "renewals": ["--json", "--library", path],
            "export, one contract": ["--library", path, "--query", "file:00042", self._scratch / "one.csv"],
        }
        run = partial(subprocess.run, check=True, capture_output=True)
        for name, words in commands.items():
            command = [sys.executable, "-m", "lexdesk", name.partition(",")[0], *words]
            yield from self._once({f"lexdesk {name}": partial(run, command)})

    def upkeep(self) -> Iterator[Row]:
        library, copy = self._library, self._scratch / "copy.lexdesk"
        rescan = partial(library.add, [files_of(library.path)])
        yield from self._once({"rescan, all unchanged": rescan, "back up": partial(library.back_up, copy)})
        with Library(copy) as other:
            yield from self._once({"remove one contract": partial(other.remove, [self._longest.id])})

    def sharing(self) -> Iterator[Row]:
        """A colleague enters a register and some verdicts in a copy, and that is merged into another."""
        ours, theirs, register = (self._scratch / name for name in ("ours.lexdesk", "theirs.lexdesk", "register.csv"))
        with register.open("w", encoding="utf-8", newline="") as file:
            rows = (
                (one.source.name, f"Person {one.id % 40}", date.fromordinal(739_000 + one.id), one.id * 25)
                for one in self._contracts
            )
            csv.writer(file).writerows([("File", "Owner", "Review by", "Budget"), *rows])
        for copy in (ours, theirs):
            self._library.back_up(copy)
        with Library(theirs) as colleague:
            room = [contract.id for contract in self._contracts[:IN_A_DATA_ROOM]]
            yield from self._once(
                {
                    "import three columns": partial(colleague.columns.import_sheet, register),
                    f"confirm {IN_A_DATA_ROOM} answers": partial(colleague.confirm, room, "anti_assignment"),
                }
            )
        with Library(ours) as own:
            yield from self._once({"merge those": partial(own.merge, theirs)})
        ours.unlink()
        theirs.unlink()
        yield from self._once({"pack": partial(self._library.pack, self._scratch / "matter.zip")})

    def _once(self, jobs: Mapping[str, Job]) -> Iterator[Row]:
        return ((name, [timed(job)]) for name, job in jobs.items())

    def _spread(self, name: str, jobs: list[Job]) -> Iterator[Row]:
        yield name, [timed(job) for job in jobs * ROUNDS]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--sizes", type=int, nargs="+", default=[100, 10_000])
    parser.add_argument("--only", nargs="+", choices=Timer.GROUPS, default=Timer.GROUPS)
    arguments = parser.parse_args()
    sources = cache(partial(templates, arguments.folder, TEMPLATES))
    for size in arguments.sizes:
        if not (path := arguments.work / f"{size}.lexdesk").exists():
            build(path, sources(), size)
        # In a new process, which has nothing cached.
        timing = multiprocessing.get_context("spawn").Process(target=_measure, args=(path, arguments.only))
        timing.start()
        timing.join()
        if timing.exitcode:
            sys.exit(timing.exitcode)


def _measure(path: Path, groups: Sequence[str]) -> None:
    collect_rarely()  # as in the window
    with Library(path) as library:
        if library.unfinished():
            sys.exit(f"{path} was built with other models, so a rescan would analyse it all. Empty {path.parent}.")
        pages = [contract.pages for contract in library.contracts()]
        print(f"{len(pages):,} contracts, {sum(pages):,} pages, {path.stat().st_size / 1e6:,.0f} MB")
        for group in groups:
            with TemporaryDirectory(dir=path.parent) as scratch:
                for name, samples in getattr(Timer(library, Path(scratch)), group)():
                    report(name, samples)


def _sort(library: Library, field_id: str) -> list[int]:
    column, field = library.column(field_id), FIELDS_BY_ID[field_id]
    return sorted(column, key=lambda one: sort_key(field, column[one]))


if __name__ == "__main__":
    main()

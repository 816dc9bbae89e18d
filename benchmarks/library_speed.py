"""Times a library's features at 1,000 and 10,000 contracts:  python -m benchmarks.library_speed FOLDER WORK

The libraries are built in WORK from the PDFs in FOLDER, unless they are there already. They take about 4 GB.
"""

import argparse
import os
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from datetime import date, timedelta
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.large_library import build, files_of, templates
from lexdesk.core.display import sort_key
from lexdesk.core.fields import FIELDS_BY_ID
from lexdesk.core.garbage import collect_rarely
from lexdesk.library import Library, Playbook
from lexdesk.playbook.rules import starters

Job = Callable[[], object]
Row = tuple[str, float]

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


class Timer:
    """Each group of features gives rows of a name and its milliseconds."""

    GROUPS = ("searching", "browsing", "portfolio", "exports", "commands", "upkeep")

    def __init__(self, library: Library, clock: Callable[[], float], scratch: Path) -> None:
        self._library, self._clock, self._scratch = library, clock, scratch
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
                "renewals": library.renewals.on,
                "one renewal": partial(library.renewals.of, first),
                "a playbook of 20 rules": partial(library.playbooks.check, TWENTY_RULES, company=["Acme"]),
                "one brief": partial(library.playbooks.brief, first),
                "families": library.families.all,
                "near-duplicates": library.versions.groups,
                "one contract's versions": partial(library.versions.of, first),
                "counterparties": library.companies.counterparties,
                "overview": partial(library.overview, date.today() + timedelta(1)),  # today's renewals are kept by now
                "wordings of a clause": partial(library.wordings, "anti_assignment"),
            }
        )

    def exports(self) -> Iterator[Row]:
        """Those with quotations are for a selection, so they take a share of the library."""
        export, ids = self._library.export, [contract.id for contract in self._contracts]
        jobs = {f"export {kind}": partial(export, self._scratch / f"all.{kind}") for kind in ("csv", "ics")}
        for kind, share in (("xlsx", 10), ("docx", 4), ("jsonl", 10)):
            some = ids[: len(ids) * share // 100]
            jobs[f"export {kind}, {share}% of them"] = partial(export, self._scratch / f"some.{kind}", ids=some)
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

    def _once(self, jobs: Mapping[str, Job]) -> Iterator[Row]:
        return ((name, self._milliseconds(job)) for name, job in jobs.items())

    def _spread(self, name: str, jobs: list[Job]) -> Iterator[Row]:
        times = [self._milliseconds(job) for job in jobs * ROUNDS]
        yield f"{name}, median", statistics.median(times)
        yield f"{name}, 95th percentile", statistics.quantiles(times, n=20, method="inclusive")[-1]

    def _milliseconds(self, job: Job) -> float:
        start = self._clock()
        job()
        return 1000 * (self._clock() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--sizes", type=int, nargs="+", default=[1_000, 10_000])
    parser.add_argument("--only", nargs="+", choices=Timer.GROUPS, default=Timer.GROUPS)
    parser.add_argument("--cpu", action="store_true", help="count processor time, for a machine with other work")
    arguments = parser.parse_args()
    collect_rarely()  # as in the window
    sources = cache(partial(templates, arguments.folder, TEMPLATES))
    table = defaultdict(list)
    for size in arguments.sizes:
        if not (path := arguments.work / f"{size}.lexdesk").exists():
            build(path, sources(), size)
        with Library(path) as library:
            if library.unfinished():
                sys.exit(f"{path} was built with other models, so a rescan would analyse it all. Empty {path.parent}.")
            pages = sum(contract.pages for contract in library.contracts())
            print(f"{size:,} contracts, {pages:,} pages, {path.stat().st_size / 1e6:,.0f} MB")
            for group in arguments.only:
                with TemporaryDirectory(dir=arguments.work) as scratch:
                    timer = Timer(library, _processor_time if arguments.cpu else time.perf_counter, Path(scratch))
                    for name, milliseconds in getattr(timer, group)():
                        table[name].append(milliseconds)
    for name, times in {"milliseconds at": arguments.sizes, **table}.items():
        print(f"{name:42}", *(f"{one:9,.0f}" for one in times))


def _sort(library: Library, field_id: str) -> list[int]:
    column, field = library.column(field_id), FIELDS_BY_ID[field_id]
    return sorted(column, key=lambda one: sort_key(field, column[one]))


def _processor_time() -> float:
    return time.process_time() + os.times().children_user + os.times().children_system


if __name__ == "__main__":
    main()

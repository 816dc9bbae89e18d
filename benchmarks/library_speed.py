"""Times search, filter and sort in a large library:  python -m benchmarks.library_speed FOLDER LIBRARY

A library that does not exist is built first. Some contracts from the folder are analysed, and each is then stored
many times over, as an import would store it, with its rarer names and numbers respelt and its dates moved.
"""

import argparse
import hashlib
import random
import re
import statistics
import string
import time
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import date, timedelta
from functools import partial
from pathlib import Path

from lexdesk.core.analysis import Analysis, Outcome
from lexdesk.core.answer import Answer
from lexdesk.core.display import sort_key
from lexdesk.core.fields import FIELDS_BY_ID
from lexdesk.core.model_version import model_version
from lexdesk.library import Library, extract
from lexdesk.store import Store, contents, encoding, files, search_index
from lexdesk.teaching.preparing import prepare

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
ROUNDS = 3
_NAME_OR_NUMBER = re.compile(r"\b([A-Z][A-Za-z]{3,}|\d{3,})\b")
_DATE = re.compile(r"\d{4}-\d\d-\d\d")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("library", type=Path)
    parser.add_argument("--contracts", type=int, default=10_000)
    parser.add_argument("--sources", type=int, default=60, help="how many of the folder's PDFs to analyse")
    arguments = parser.parse_args()
    if not arguments.library.exists():
        paths = sorted(path for path in arguments.folder.rglob("*") if path.suffix.lower() == ".pdf")
        chosen = random.Random(0).sample(paths, min(arguments.sources, len(paths)))
        build(sorted(extract(chosen), key=lambda outcome: outcome.digest), arguments.contracts, arguments.library)
    with Library(arguments.library) as library:
        measure(library)


def build(outcomes: Sequence[Outcome], count: int, path: Path) -> None:
    sources = [(outcome, outcome.analysis) for outcome in outcomes if outcome.analysis]
    encoded = [contents.encode(outcome, one, model_version(), prepare(one).packed()) for outcome, one in sources]
    pieces = [_NAME_OR_NUMBER.split(analysis.document.text) for _, analysis in sources]
    spread = Counter(
        word for _, analysis in sources for word in set(re.findall(r"\w+", analysis.document.text.lower()))
    )
    rare = [sorted({word for word in split[1::2] if spread[word.lower()] == 1}) for split in pieces]
    chance, store = random.Random(0), Store(path)
    for number in range(count):
        at = number % len(sources)
        outcome, analysis = sources[at]
        respelt = {word: _respelt(word, chance) for word in rare[at]} if number >= len(sources) else {}
        text = "".join([respelt.get(piece, piece) for piece in pieces[at]])
        shift = timedelta(chance.randrange(7300) if respelt else 0)
        answers = [(field, _varied(answer, respelt, shift)) for field, answer in analysis.answers.items()]
        copy = replace(
            encoded[at],
            digest=hashlib.sha256(b"%d" % number).hexdigest() if number >= len(sources) else outcome.digest,
            body=(encoding.encode_text(text), *encoded[at].body[1:]),
            answers=[(field, *contents.in_brief(answer)) for field, answer in answers],
            for_search=search_index.prepare(Analysis(replace(analysis.document, text=text), analysis.outline, {})),
        )
        place = outcome.source.path
        with store.writing() as db:
            named = place.with_stem(f"{place.stem} {number:05}") if number >= len(sources) else place
            files.attach(db, files.add(db, named), contents.save(db, copy))
    store.close()


def _respelt(word: str, chance: random.Random) -> str:
    """As long as the word was, so that its spans and boxes hold."""
    return word[:-2] + "".join(chance.choices(string.digits if word.isdigit() else string.ascii_lowercase, k=2))


def _varied(answer: Answer, respelt: dict[str, str], shift: timedelta) -> Answer:
    def varied(value: str) -> str:
        if _DATE.fullmatch(value):
            return (date.fromisoformat(value) + shift).isoformat()
        return _NAME_OR_NUMBER.sub(lambda word: respelt.get(word[0], word[0]), value)

    return replace(answer, values=tuple(map(varied, answer.values))) if answer.values else answer


def measure(library: Library) -> None:
    contracts = library.contracts()
    pages = sum(contract.pages for contract in contracts)
    print(f"{len(contracts):,} contracts, {pages:,} pages, {library.path.stat().st_size / 1e6:,.0f} MB")
    print(f"first question, which loads the vectors: {_milliseconds(partial(library.search, 'Who pays?')):.0f} ms")
    searches = {kind: {query: partial(library.search, query) for query in typed} for kind, typed in QUERIES.items()}
    for kind, jobs in searches.items():
        _report(kind, jobs)
    _report("sort", {field_id: partial(_sort, library, field_id) for field_id in SORTED_BY})
    portfolio: dict[str, Callable[[], object]] = {
        "renewals": library.renewals.on,
        "one renewal": partial(library.renewals.of, contracts[0].id),
        "families": library.families.all,
        "versions": library.versions.groups,
        "counterparties": library.companies.counterparties,
        "overview": library.overview,
        "wordings": partial(library.wordings, "anti_assignment"),
    }
    for name, job in portfolio.items():
        print(f"{name}: {_milliseconds(job):.0f} ms")
    firsts = {query: library.search(query, 1).contract_ids for typed in QUERIES.values() for query in typed}
    _report("snippets", {query: partial(library.hits, query, ids[0]) for query, ids in firsts.items() if ids})


def _sort(library: Library, field_id: str) -> list[int]:
    column, field = library.column(field_id), FIELDS_BY_ID[field_id]
    return sorted(column, key=lambda one: sort_key(field, column[one]))


def _report(kind: str, jobs: Mapping[str, Callable[[], object]]) -> None:
    times = sorted((_milliseconds(job), name) for _ in range(ROUNDS) for name, job in jobs.items())
    spent = [milliseconds for milliseconds, _ in times]
    p95 = statistics.quantiles(spent, n=20, method="inclusive")[-1]
    print(f"{kind:10} median {statistics.median(spent):4.0f} ms   p95 {p95:4.0f} ms   slowest: {times[-1][1]}")


def _milliseconds(job: Callable[[], object]) -> float:
    """Processor time, which other work on the machine disturbs less than it does the clock."""
    start = time.process_time()
    job()
    return 1000 * (time.process_time() - start)


if __name__ == "__main__":
    main()

"""Long repeats of a few words and signs, on which a careless pattern backtracks. A worker imports this by name."""

import random
from contextlib import suppress
from pathlib import Path

from lexdesk.core.dates import find_dates
from lexdesk.core.durations import find_durations
from lexdesk.core.options import ReadOptions
from lexdesk.core.source import Source
from lexdesk.search.parser import parse
from lexdesk.search.query import QueryError
from lexdesk.sections.numbering import opening_number

PIECES = (
    *" .,;:()[]\"'_-/*$§\n",
    *("1", "1.", "(a)", "i", "A", "30 ", "2021", "thirty ", "days ", "year ", "March ", "day of ", "and ", "or "),
    *("Section ", "Acme ", "Inc. ", "between ", "the Term ", "shall ", "not ", "notice ", "renew ", "laws of "),
    *("OR ", "NOT ", "NEAR/", "law:"),
)


def _query(text):
    with suppress(QueryError):
        parse(text, ["law"])


def _contract(text):
    from lexdesk.pipeline import analyse_content

    content = f"This Agreement is made between {text} and shall renew {text}.".encode()
    analyse_content(Source(Path("a.txt")), content, ReadOptions())


# With the number of texts, and the length of each.
PARSERS = {
    "dates": (find_dates, 20, 20_000),
    "durations": (find_durations, 20, 20_000),
    "numbering": (opening_number, 200, 20_000),
    "queries": (_query, 20, 20_000),
    "whole analysis": (_contract, 3, 3_000),
}


def feed(parser, seed):
    """Gives the number of texts that were read to their end."""
    function, count, length = PARSERS[parser]
    chance = random.Random(seed)
    for _ in range(count):
        unit = "".join(chance.choices(PIECES, k=chance.randint(1, 4)))
        function(chance.choice(PIECES) + unit * (length // len(unit)) + "!")
    return count

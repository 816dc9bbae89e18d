"""Times a new question:  python -m benchmarks.question_speed LIBRARY

benchmarks.library_speed builds such a library.
"""

import argparse
from functools import partial
from pathlib import Path

from benchmarks.timing import report, timed
from lexdesk.library import Library

_IN_SIGHT = 20  # rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", type=Path)
    with Library(parser.parse_args().library) as library:
        ids = [contract.id for contract in library.contracts()]
        for what, question, asked in (
            (f"{_IN_SIGHT} rows, with loading the models", "Can they raise their prices?", ids[:_IN_SIGHT]),
            (f"{len(ids):,} contracts", "Is there interest on late payments?", ids),
        ):
            report(what, [timed(partial(list, library.questions.ask(question, asked)))])


if __name__ == "__main__":
    main()

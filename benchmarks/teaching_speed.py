"""Times teaching in a library that benchmarks.library_speed built:  python -m benchmarks.teaching_speed LIBRARY

The field is removed again afterwards. Times are processor time.
"""

import argparse
import time
from pathlib import Path

from lexdesk.library import Library

EXAMPLES = (
    "Each party shall keep its books for three years, and the other party may inspect them on reasonable notice.",
    "The Licensor may have an independent accountant audit the Licensee's records once a year.",
    "The Supplier shall make its accounts available for examination during normal business hours.",
    "On ten days' notice the Company may enter the premises to verify the reports and the amounts paid.",
    "The Distributor shall permit the Manufacturer's auditors to review and copy its sales records.",
)
VERDICTS = 100


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("library", type=Path)
    with Library(parser.parse_args().library) as library:
        contracts = library.contracts()
        print(f"{len(contracts):,} contracts, {sum(contract.pages for contract in contracts):,} pages")
        start = time.process_time()
        field = library.teaching.teach("Timed field", EXAMPLES)
        print(f"teach: {time.process_time() - start:.2f} s")
        try:
            library.confirm([contract.id for contract in contracts[:VERDICTS]], field.id)
            start = time.process_time()
            library.teaching.improve()
            print(f"improve, with {VERDICTS} verdicts: {time.process_time() - start:.2f} s")
        finally:
            library.teaching.remove(field.id)


if __name__ == "__main__":
    main()

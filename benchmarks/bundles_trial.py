"""Scores the splitting of PDFs that hold several contracts:  python -m benchmarks.bundles_trial

The 40 contracts of benchmarks/blind/written_test are set as pages, and bound in fours. No errors are shown.
"""

import html
import random

import pymupdf

from benchmarks.blind_sets import BLIND
from benchmarks.invented_forms.typesetting import typeset
from lexdesk.core.options import ReadOptions
from lexdesk.reading import read
from lexdesk.sections import outline
from lexdesk.sections.instruments import first_pages

IN_A_BUNDLE = 4


def main() -> None:
    paths = sorted((BLIND / "written_test").glob("*.txt"))
    found = wanted = wrong = 0
    for at in range(0, len(paths), IN_A_BUNDLE):
        bundle, starts = pymupdf.open(), set()
        for path in paths[at : at + IN_A_BUNDLE]:
            starts.add(len(bundle) + 1)
            lines = path.read_text(encoding="utf-8").splitlines()
            bundle.insert_pdf(typeset("".join(f"<p>{html.escape(one)}</p>" for one in lines), random.Random(path.name)))
        document = read(bundle.tobytes(), "bundle.pdf", ReadOptions())
        splits = first_pages(document, outline(document))
        found, wanted, wrong = found + len(splits & starts), wanted + len(starts) - 1, wrong + len(splits - starts)
    print(f"{found} of {wanted} further contracts found; {wrong} splits within a contract")


if __name__ == "__main__":
    main()

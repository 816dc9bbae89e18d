"""Keeps a small library in this version's format, for all later ones to open:  python -m tests.faults.keep_library

Run it last before a release. It replaces only this version's file.
"""

import lzma
from contextlib import closing
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from lexdesk import __version__
from lexdesk.core.options import ReadOptions
from lexdesk.core.source import Source
from lexdesk.derivation.standing import Decision, DecisionKind
from lexdesk.library import Library
from lexdesk.pipeline import analyse_content
from lexdesk.store import Store, files, watch_list
from tests.support.contracts import NDA, contract_pdf
from tests.support.libraries import analysis_of, found, put

KEPT = Path(__file__).parent / "libraries"
FOLDER = Path("/Contracts")
ASSIGNMENT = "Neither party may assign this Agreement without consent."
DELIVERY = "The Supplier shall deliver the bolts within ten days of each order."


def make(path):
    nda = contract_pdf(NDA)
    analysed = analyse_content(Source(FOLDER / "nda.pdf"), nda, ReadOptions()).analysis
    supply = analysis_of(
        ["1. It ends on 1 March 2028.", f"2. {ASSIGNMENT}", f"3. {DELIVERY}"],
        expiration_date=found("It ends on 1 March 2028.", "2028-03-01"),
        anti_assignment=found(ASSIGNMENT),
    )
    with closing(Store(path)) as store:
        put(store, FOLDER / "nda.pdf", analysed, nda)
        put(store, FOLDER / "supply.pdf", supply)
        put(store, FOLDER / "supply copy.pdf", supply)
        put(store, FOLDER / "side letter.pdf", analysis_of(["1. The price is lowered."], unread_pages=1))
        put(store, FOLDER / "broken.pdf", "The file is empty.")
        with store.writing() as db:
            files.add(db, FOLDER / "late.zip", ("lease.pdf",))
            watch_list.add(db, FOLDER)
    with Library(path) as library:
        library.teaching.teach("Delivery", [DELIVERY])
        library.families.link(4, 2)
        library.renewals.decide(1, Decision(DecisionKind.TERMINATED, date(2026, 9, 1)))
        library.companies.set_own(["Tidewater Freight LLC"])
        library.save_search("Assignable", "-has:anti_assignment")
        library.confirm([2], "anti_assignment")
        library.mark_absent([2], "insurance")
        library.set_note(2, "insurance", "Ask Pat")
        library.correct(2, "expiration_date", ["2 March 2028"])


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        make(path := Path(scratch, "kept.lexdesk"))
        (KEPT / f"{__version__}.lexdesk.xz").write_bytes(lzma.compress(path.read_bytes()))

"""Files that hold several contracts, or none."""

import zipfile
from datetime import date

import pymupdf
import pytest

from lexdesk.core.answer import Status
from lexdesk.core.document import Span
from lexdesk.core.errors import LibraryError
from lexdesk.core.options import ReadOptions
from lexdesk.core.records import FileState, Verdict
from lexdesk.derivation.standing import Decision, DecisionKind
from lexdesk.jobs.backlog import Stage
from tests.support.contracts import scanned
from tests.support.importing import text_of, write
from tests.support.papers import LETTER, SALE, SUPPLY, paper_pdf

LAW = "governing_law"
BUNDLE = paper_pdf(SUPPLY, SALE)
UNDIVIDED = paper_pdf(SUPPLY, ["EXHIBIT A", *SALE])


def laws(library):
    return {one.source.name: library.cells(one.id)[LAW].values for one in library.contracts()}


def test_each_agreement_is_a_row_with_its_own_pages(library, room, pool, tmp_path):
    write(room, a=BUNDLE)
    first, second = library.add([room])
    assert laws(library) == {"a (page 1 of 2).pdf": ("Ohio",), "a (page 2 of 2).pdf": ("Texas",)}
    assert (str(first.source), second.pages) == (str(room / "a.pdf"), 1)
    library.export(tmp_path / "copy.pdf", ids=[second.id])
    assert ["Oak Mills" in page.get_text() for page in pymupdf.open(tmp_path / "copy.pdf")] == [True]
    pool.reset()
    assert (library.add([room]), pool.jobs) == ([first, second], [])
    (room / "a.pdf").rename(room / "b.pdf")
    assert [one.id for one in library.add([room / "b.pdf"])] == [first.id, second.id]


def test_a_scan_is_recognised_once_however_many_copies_and_parts_it_has(library, room, pool):
    write(room, a=(content := scanned(BUNDLE)))
    with zipfile.ZipFile(room / "b.zip", "w") as archive:
        archive.writestr("c.pdf", content)
    states = [one.state for one in library.add([room])]
    assert sorted(states) == [FileState.ANALYSED] * 2 + [FileState.DUPLICATE] * 2
    assert pool.stages.count(Stage.RECOGNISE) == 2
    assert laws(library)["c (page 2 of 2).pdf"] == ("Texas",)


def test_what_was_entered_goes_with_its_pages_and_comes_back(library, room):
    write(room, a=UNDIVIDED)
    (whole,) = library.add([room])
    start = text_of(library, whole.id).index("Texas")
    library.correct(whole.id, LAW, ["Texas"], [Span(start, start + 5)])
    library.set_note(whole.id, LAW, "Ask Pat")
    library.mark_absent([whole.id], "insurance")
    library.renewals.decide(whole.id, Decision(DecisionKind.TERMINATED, date(2026, 9, 1)))

    first, second = library.split(whole.id, [2])
    law = library.cells(second.id)[LAW]
    assert (law.verdict, law.values, law.note) == (Verdict.CORRECTED, ("Texas",), "Ask Pat")
    assert (library.cells(first.id)[LAW].verdict, laws(library)[first.source.name]) == (None, ("Ohio",))
    assert [library.cells(one.id)["insurance"].verdict for one in (first, second)] == [Verdict.ABSENT] * 2
    assert [bool(library.renewals.of(one.id).decision) for one in (first, second)] == [True, False]
    assert first.alerts and library.history(second.id, LAW)

    (joined,) = library.join([first.id, second.id])
    assert (joined.source, joined.pages) == (whole.source, 2)
    assert library.cells(joined.id)[LAW].values == ("Texas",)
    assert library.cells(joined.id)["insurance"].verdict is Verdict.ABSENT
    assert library.renewals.of(joined.id).decision.kind is DecisionKind.TERMINATED


def test_joined_parts_stay_joined_and_keep_both_verdicts(library, room):
    write(room, a=BUNDLE)
    ids = [one.id for one in library.add([room])]
    library.confirm(ids, LAW)
    library.set_note(ids[1], LAW, "Ask Pat")
    (joined,) = library.join(ids)
    assert [one.id for one in library.reanalyse([joined.id])] == [joined.id]
    law = library.cells(joined.id)[LAW]
    assert law.lapsed and law.note == "Ask Pat\nVerified in pages that were joined to these: Texas"


def test_a_removed_part_leaves_no_text_and_can_be_added_again(library, room):
    write(room, a=UNDIVIDED)
    (whole,) = library.add([room])
    library.set_note(whole.id, "insurance", "Ask Pat")
    first, second = library.split(whole.id, [2])
    library.remove([second.id])
    with library._store.reading() as db:
        assert db.execute("SELECT count(*) FROM bodies").fetchone() == (1,)
    assert len(library.reanalyse([first.id])) == 1
    assert [one.source for one in library.add([room / "a.pdf"])] == [first.source, second.source]


def test_a_split_or_join_that_cannot_be_made_says_why(library, room):
    write(room, a=BUNDLE, b=UNDIVIDED)
    contracts = {one.source.name[0]: one.id for one in library.add([room])}
    with pytest.raises(LibraryError, match="pages 2 to 2"):
        library.split(contracts["b"], [3])
    with pytest.raises(LibraryError, match="same file"):
        library.join(contracts.values())


def test_a_letter_stays_out_of_deadlines_and_counts_until_a_person_overrules(library, room):
    def counted():
        in_charts = {one for chart in library.overview() for bar in chart.bars for one in bar.ids}
        return in_charts | {renewal.contract_id for renewal in library.renewals.on()}

    write(room, a=paper_pdf(LETTER), b=paper_pdf(SUPPLY))
    letter, contract = library.add([room])
    assert (letter.is_contract, counted()) == (False, {contract.id})
    assert letter.id not in library.needs_review()
    assert library.cells(letter.id)["renewal_term"].status is not Status.FOUND
    library.mark_as_contract([letter.id])
    library.mark_as_contract([contract.id], is_contract=False)
    assert (counted(), library.analysis(letter.id).cautions) == ({letter.id}, ())
    library.undo()
    assert counted() == {letter.id, contract.id}


def test_a_locked_file_keeps_what_was_entered_until_its_parts_are_read(library, room):
    locked = pymupdf.open(stream=UNDIVIDED).tobytes(user_pw="sesame", encryption=pymupdf.PDF_ENCRYPT_AES_256)
    write(room, a=locked)
    (whole,) = library.add([room], options=ReadOptions(password="sesame"))
    library.set_note(whole.id, "insurance", "Ask Pat")
    parts = library.split(whole.id, [2])
    assert [one.state for one in parts] == [FileState.LOCKED] * 2
    first, _ = library.reanalyse([one.id for one in parts], options=ReadOptions(password="sesame"))
    assert library.cells(first.id)["insurance"].note == "Ask Pat"


def test_a_bundle_that_is_saved_again_keeps_its_rows_and_notes(library, room):
    write(room, a=BUNDLE)
    ids = [one.id for one in library.add([room])]
    library.set_note(ids[1], LAW, "Ask Pat")
    write(room, a=BUNDLE + b"\n")
    assert [(one.id, one.state) for one in library.add([room])] == [(one, FileState.ANALYSED) for one in ids]
    assert library.cells(ids[1])[LAW].note == "Ask Pat"

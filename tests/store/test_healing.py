"""What another version read is read again."""

import pytest

from lexdesk.core.records import AlertKind, FileState, Verdict
from tests.support.libraries import analysis_of, found, put

CAP = "Liability is capped at the fees."
CUT = analysis_of(["1. Ohio law governs."], governing_law=found("Ohio law governs.", "Ohio"))
WHOLE = analysis_of(["1. Ohio law governs.", f"2. {CAP}"], cap_on_liability=found(CAP))


def read_earlier(room, name, then, now):
    room.save(name, now)
    return put(room.library._store, room.folder / name, then, version="earlier")


def test_a_contract_gains_its_text_keeps_the_review_and_says_so(room):
    library = room.library
    cut, same = read_earlier(room, "cut.txt", CUT, WHOLE), read_earlier(room, "same.txt", CUT, CUT)
    for field_id in ("governing_law", "insurance", "cap_on_liability"):
        library.confirm([cut, same], field_id)
    assert library.outdated() == [cut, same]
    healed, unchanged = library.resume()
    assert [alert.kind for alert in healed.alerts] == [AlertKind.GAINED_TEXT]
    assert "7 words" in healed.alerts[0].text
    assert unchanged.alerts == () and library.unfinished() == []
    cells = library.cells(cut)
    assert cells["governing_law"].verdict is cells["insurance"].verdict is Verdict.CONFIRMED
    assert cells["cap_on_liability"].lapsed
    assert library.needs_review() == {cut}
    assert library.search("has:cap_on_liability").contract_ids == [cut]
    assert library.dismiss_alerts([cut]) == [cut] and library.contract(cut).alerts == ()


def test_one_that_is_out_of_reach_says_so_and_is_read_when_it_is_back(room):
    library, contract_id = room.library, read_earlier(room, "a.txt", CUT, WHOLE)
    room.move("a.txt", "away")
    (kept,) = library.resume()
    assert "could not be read again" in kept.message and library.unfinished() == []
    room.move("away", "a.txt")
    assert library.resume()[0].message == ""
    assert CAP in library.analysis(contract_id).document.text


@pytest.mark.parametrize(
    ("now", "state"),
    [
        (analysis_of(["1. Ohio law governs.", f"2. {CAP}"], unread_pages=1), FileState.PARTIAL),
        (analysis_of(["1. Ohio"], unread_pages=1), FileState.ANALYSED),
        ("It needs a password.", FileState.ANALYSED),
    ],
    ids=["a picture is now noticed", "less is read", "locked"],
)
def test_no_text_is_lost_and_nothing_is_tried_for_ever(room, now, state):
    contract_id = read_earlier(room, "a.txt", WHOLE, now)
    (contract,) = room.library.resume()
    assert contract.state is state
    assert ("could not be read again" in contract.message) == (state is FileState.ANALYSED)
    assert CAP in room.library.analysis(contract_id).document.text
    assert room.library.unfinished() == []


def test_a_file_that_was_refused_is_tried_again(room):
    read_earlier(room, "a.txt", "This kind of file can't be read.", WHOLE)
    assert [contract.state for contract in room.library.resume()] == [FileState.ANALYSED]

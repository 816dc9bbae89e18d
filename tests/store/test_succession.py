"""What people entered belongs to the contract, whatever happens to its file."""

from datetime import date

import pytest

from lexdesk.core.records import AlertKind, Verdict
from lexdesk.derivation.standing import Decision, DecisionKind
from tests.support.libraries import analysis_of
from tests.support.portfolio import US, agreement

ENDED = Decision(DecisionKind.TERMINATED, date(2026, 9, 1))
OLD, NEW = agreement(more=["Zqxwvk."]), agreement(parties=(US, "Quarry Tools Ltd"), end="2024-05-31")
SIGNED = agreement(more=["Zqxwvk.", "Signed."])
LETTER = analysis_of(["1. The price is lowered."])


def annotated(room, first=OLD):
    room.save("a.txt", first)
    room.save("letter.txt", LETTER)
    ids = room.scan()
    room.library.renewals.decide(ids["a.txt"], ENDED)
    room.library.families.link(ids["letter.txt"], ids["a.txt"])
    if not isinstance(first, str):
        room.library.set_note(ids["a.txt"], "insurance", "Ask Pat")
    return room.library


def entered(library, contract_id):
    """Whether it has the decision, the link and the note."""
    note = library.cells(contract_id).get("insurance")
    decision, family = library.renewals.of(contract_id).decision, library.families.of(contract_id)
    return decision == ENDED, family is not None, bool(note) and "Ask Pat" in note.note


def kinds(library, contract_id):
    return [alert.kind for alert in library.contract(contract_id).alerts]


ALL, NONE = (True, True, True), (False, False, False)


@pytest.mark.parametrize("new", [NEW, SIGNED], ids=["another contract", "a like one"])
@pytest.mark.parametrize("order", [[()], [("a.txt",), ()], [("z.txt",), ()]], ids=["at once", "new first", "old first"])
def test_all_follows_a_renamed_file_whose_name_another_takes(room, new, order):
    library = annotated(room)
    room.move("a.txt", "z.txt")
    room.save("a.txt", new)
    for names in order:
        ids = room.scan(*names)
    assert (entered(library, ids["z.txt"]), entered(library, ids["a.txt"])) == (ALL, NONE)
    assert library.history(ids["a.txt"]) == []


def test_a_decision_follows_a_locked_file_too(room):
    library = annotated(room, "It needs a password.")
    room.move("a.txt", "z.txt")
    room.save("a.txt", NEW)
    ids = room.scan()
    assert (entered(library, ids["z.txt"]), entered(library, ids["a.txt"])) == ((True, True, False), NONE)


def test_all_stays_with_a_copy_when_the_first_is_removed(room):
    library = annotated(room)
    room.copy("a.txt", "b.txt")
    room.copy("letter.txt", "letter 2.txt")
    ids = room.scan()
    library.remove([ids["a.txt"], ids["letter.txt"]])
    assert entered(library, ids["b.txt"]) == ALL


def test_a_signed_copy_moved_over_its_draft_has_the_work_on_both(room):
    library = annotated(room)
    library.correct(1, "governing_law", ["Ohio"])
    room.save("signed.txt", SIGNED)
    signed = room.scan()["signed.txt"]
    library.confirm([signed], "parties")
    library.set_note(signed, "insurance", "Certificate seen")
    room.move("signed.txt", "a.txt")
    room.scan()
    cells = library.cells(1)
    assert entered(library, 1) == ALL
    assert (cells["insurance"].note, cells["parties"].verdict) == ("Certificate seen\nAsk Pat", Verdict.CONFIRMED)
    assert cells["governing_law"].lapsed and 1 in library.needs_review([])
    assert any("Ohio" in change.description for change in library.history(1))
    assert kinds(library, 1) == [AlertKind.CARRIED]


@pytest.mark.parametrize(("is_same", "then"), [(True, ALL), (False, NONE)])
def test_a_decision_and_links_wait_for_a_person_when_the_text_is_another(room, is_same, then):
    library = annotated(room)
    room.save("a.txt", NEW)
    room.scan()
    assert entered(library, 1) == (False, False, True)
    assert library.needs_review([]) == {1}
    assert "same contract" in library.renewals.of(1).doubts[-1]
    assert library.settle_change([1], is_same_contract=is_same) == [1, 2]
    assert (entered(library, 1), kinds(library, 1), library.needs_review([])) == (then, [], set())


def test_work_left_with_a_copy_can_be_fetched(room):
    library = annotated(room)
    room.copy("a.txt", "b.txt")
    room.save("a.txt", SIGNED)
    room.scan()
    assert kinds(library, 1) == [AlertKind.LEFT_BEHIND]
    library.settle_change([1], is_same_contract=True)
    assert entered(library, 1) == (True, False, True)


@pytest.mark.parametrize("rescans", [False, True])
def test_locating_a_contract_at_the_path_of_another_loses_neither_and_removal_erases_both(room, rescans):
    library = annotated(room)
    room.save("b.txt", NEW)
    b = room.scan()["b.txt"]
    room.move("b.txt", "a.txt")
    if rescans:
        room.scan()
    library.relink(b, room.folder / "a.txt")
    ids = room.scan()
    assert ids["a.txt"] == b
    if rescans:
        assert kinds(library, b) == [AlertKind.CARRIED]
    else:
        assert entered(library, ids["a (replaced).txt"]) == ALL
        assert "taken its place" in library.contract(1).message
    library.remove(ids.values())
    assert b"qxwvk" not in library.path.read_bytes() and b"Ask Pat" not in library.path.read_bytes()


def test_a_decision_is_one_step_in_the_history(room):
    library = annotated(room)
    library.renewals.decide(1, Decision(DecisionKind.NOTICE_SENT, date(2026, 10, 2)))
    assert [(change.label, change.description) for change in library.undo()] == [
        ("Decision", "Notice sent on 2 Oct 2026")
    ]
    assert entered(library, 1) == ALL

import random
import shutil
from datetime import date

import pytest

from lexdesk.core.answer import Status
from lexdesk.core.errors import LexDeskError
from lexdesk.core.records import Verdict
from lexdesk.derivation.standing import Decision, DecisionKind
from lexdesk.library import Library
from lexdesk.sharing import merging
from tests.support.libraries import analysis_of, fill, library_with, span_of
from tests.support.portfolio import US, agreement

LAW, ESCROW = "governing_law", "The Supplier shall place the source code in escrow."
ENDED, SENT = Decision(DecisionKind.TERMINATED, date(2026, 9, 1)), Decision(DecisionKind.NOTICE_SENT, date(2026, 8, 3))
FILES = {
    "a.pdf": agreement(more=[f"2. {ESCROW}"]),
    "b.pdf": agreement(parties=(US, "Quarry Ltd")),
    "letter.pdf": analysis_of(["1. The price is lowered."]),
    "broken.pdf": "Empty.",
}


@pytest.fixture
def pat(tmp_path):
    with library_with(tmp_path, FILES) as library:
        library.reviewer = "Pat"
        library.columns.add("Owner")
        library.correct(1, LAW, ["Ohio"])
        library.set_note(1, LAW, "See the rider")
        library.columns.set([2], "owner", "Kim")
        yield library


@pytest.fixture
def dana(pat, tmp_path):
    with Library(shutil.copy(pat.path, tmp_path / "dana.lexdesk")) as library:
        library.reviewer = "Dana"
        yield library


def state(library):
    cells = {(field.id, one): cell for field in library.fields() for one, cell in library.column(field.id).items()}
    return {
        **{
            key: (cell.verdict and cell.status, set(cell.values), set(cell.note.splitlines()))
            for key, cell in cells.items()
        },
        **{one.contract_id: one.decision for one in library.renewals.on()},
        "review": library.needs_review([]),
    }


def test_everything_comes_across_once(pat, dana):
    dana.correct(1, LAW, ["Texas"])
    dana.correct(1, "source_code_escrow", spans=[span_of(FILES["a.pdf"].document, ESCROW)])
    dana.correct(2, "expiration_date", ["2030-01-31"])
    dana.renewals.decide(2, ENDED)
    dana.families.link(3, 1)
    dana.columns.set([2], "owner", "")
    dana.columns.set([1, 4], dana.columns.add("Stage", "pick-list", ["Live"]).id, "Live")
    dana.mark_absent([2], dana.teaching.teach("Escrow deposit", [ESCROW]).id)
    dana.save_search("Live", "stage:live")
    pat.set_note(1, LAW, "Rider seen")
    theirs, merged = dana.path.read_bytes(), pat.merge(dana.path)
    assert (merged.changed, merged.disputed, merged.left_out) == ([1, 2, 3, 4], [], [])
    assert (pat.cells(1)[LAW].values, pat.cells(1)[LAW].note) == (("Texas",), "Rider seen")
    assert pat.quotation(1, "source_code_escrow") == ESCROW
    assert (pat.renewals.of(2).decision, pat.families.of(1).ids) == (ENDED, (1, 3))
    assert pat.search("stage:live").contract_ids == [1, 4] and pat.search("has:owner").contract_ids == []
    taught = pat.column("escrow_deposit")
    assert taught[1].status.is_present and taught[2].verdict is Verdict.ABSENT
    assert [change.reviewer for change in pat.history(1, LAW)] == ["Pat", "Dana", "Pat", "Pat"]
    assert pat.saved_searches() == {"Live": "stage:live"}
    ours = pat.path.read_bytes()
    assert "nothing new" in str(pat.merge(dana.path))
    assert (pat.path.read_bytes(), dana.path.read_bytes()) == (ours, theirs)


def test_where_two_people_disagree_both_are_kept_until_one_chooses(pat, dana):
    for library, law, decision, agreement_id in ((pat, "Utah", ENDED, 1), (dana, "Texas", SENT, 2)):
        library.correct(1, LAW, [law])
        library.set_note(1, LAW, f"{library.reviewer} says so")
        library.columns.set([1], "owner", library.reviewer)
        library.renewals.decide(1, decision)
        library.families.link(3, agreement_id)
    pat.mark_absent([2], "insurance")
    dana.confirm([2], "insurance")
    assert pat.merge(dana.path).disputed == [1, 3]
    assert (pat.cells(1)[LAW].verdict, pat.cells(1)[LAW].note) == (None, "Pat says so\nDana says so")
    assert (pat.renewals.of(1).decision, pat.families.all(), pat.needs_review([])) == (None, [], {1, 3})
    assert (pat.column("owner")[1].status, pat.column("owner")[1].values) == (Status.POSSIBLE, ("Pat", "Dana"))
    assert "Reviewers disagree on Governing law. Pat: Utah. Dana: Texas." in [
        one.text for one in pat.contract(1).alerts
    ]
    assert pat.contract(3).alerts[0].choices == ("Linked to a.pdf", "Linked to b.pdf")
    assert "Reviewers disagree on an answer that its dates depend on." in pat.renewals.of(1).doubts
    pat.export(exported := pat.path.with_suffix(".csv"))
    assert exported.read_text("utf-8").count("disagreement") == 2

    pat.settle_dispute(1, LAW, 1)
    pat.undo()
    assert len(pat.contract(1).alerts) == 3
    pat.columns.set([1], "owner", "Sam")
    for contract in pat.contracts():
        for alert in contract.alerts:
            pat.settle_dispute(contract.id, alert.field_id, 1)
    assert (pat.cells(1)[LAW].values, pat.renewals.of(1).decision, pat.families.of(3).ids) == (("Texas",), SENT, (2, 3))
    assert pat.merge(dana.path).changed == [] and pat.needs_review([]) == set()
    assert dana.merge(pat.path).disputed == [] and state(dana) == state(pat)


@pytest.mark.parametrize("seed", range(4))
def test_two_copies_agree_after_merging_both_ways(pat, dana, seed):
    chance = random.Random(seed)
    for _ in range(3):
        for library in chance.choices([pat, dana], k=10):
            one, word = chance.choice([1, 2]), chance.choice(["Ohio", "Utah", "Texas"])
            edit, *arguments = chance.choice(
                [
                    (library.correct, one, LAW, [word]),
                    (library.mark_absent, [one], LAW),
                    (library.set_note, one, LAW, word),
                    (library.columns.set, [one], "owner", chance.choice([word, ""])),
                    (library.renewals.decide, one, chance.choice([ENDED, SENT, None])),
                    (library.undo,),
                ]
            )
            edit(*arguments)
        first, second = chance.sample([pat, dana], 2)
        first.merge(second.path)
        second.merge(first.path)
        assert state(pat) == state(dana)
        assert first.merge(second.path).changed == []


def test_columns_of_one_name_and_two_kinds_stay_apart_and_tags_are_joined(pat, dana):
    for library, kind, value in ((pat, "text", "Soon"), (dana, "date", "1 May 2027")):
        library.columns.set([1], library.columns.add("Review", kind).id, value)
        library.columns.set([1], library.columns.add("Tags", "tags").id, f"cloud, {library.reviewer}")
    for _ in range(2):
        pat.merge(dana.path)
    assert {column.label: pat.column(column.id)[1].values for column in pat.columns.all()[1:]} == {
        "Review": ("Soon",),
        "Tags": ("cloud", "Pat", "Dana"),
        "Review (merged)": ("2027-05-01",),
    }


def test_work_on_a_file_that_has_changed_here_is_carried_and_on_one_we_lack_is_listed(pat, dana):
    extra = {"late.pdf": analysis_of(["1. A late file."])}
    (late,) = fill(dana.path, extra)
    dana.set_note(late, LAW, "Late")
    dana.set_note(1, "insurance", "Ask for the certificate")
    fill(pat.path, {"a.pdf": agreement(more=[f"2. {ESCROW}", "Signed."])})
    merged = pat.merge(dana.path)
    assert (merged.changed, pat.cells(1)["insurance"].note) == ([1], "Ask for the certificate")
    assert [line.split(":")[0] for line in merged.left_out] == ["late.pdf"]
    (late,) = fill(pat.path, extra)
    assert pat.merge(dana.path).changed == [late]


def test_a_merge_that_fails_changes_nothing(pat, dana, tmp_path, monkeypatch):
    dana.columns.set([1], dana.columns.add("Stage").id, "Live")
    (cut := tmp_path / "cut.lexdesk").write_bytes(dana.path.read_bytes()[:50_000])
    fill(other := tmp_path / "other.lexdesk", {"x.pdf": analysis_of(["1. Another matter."])})
    before = pat.path.read_bytes()
    for path, cause in (
        (cut, "damaged"),
        (other, "in common"),
        (pat.path, "itself"),
        (tmp_path / "x.lexdesk", "no lib"),
    ):
        with pytest.raises(LexDeskError, match=cause):
            pat.merge(path)
    monkeypatch.setattr(merging.saved_searches, "adopt", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        pat.merge(dana.path)
    assert (pat.path.read_bytes(), len(pat.columns.all())) == (before, 1)

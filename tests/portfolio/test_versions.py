import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexdesk.core.errors import LexDeskError
from lexdesk.portfolio.comparison import Edit, compare_texts
from tests.support.contracts import DISTRIBUTION, SUBSCRIPTION
from tests.support.libraries import library_with
from tests.support.portfolio import THEM, agreement

BODY = list(SUBSCRIPTION)


def changed(comparison):
    return [(piece.edit, piece.text.strip()) for piece in comparison.pieces if piece.edit is not Edit.SAME]


def test_versions_are_grouped_but_not_the_same_form_between_others(tmp_path):
    files = {
        "draft.pdf": agreement(more=BODY),
        "other buyer.pdf": agreement(parties=("Quay Markets Ltd", THEM), more=BODY),
        "signed.pdf": agreement(end="2023-03-31", more=[*BODY, "Signed in Leeds."]),
        "scan.pdf": agreement(more=[paragraph.replace("any", "arny") for paragraph in BODY]),
        "same parties.pdf": agreement(more=DISTRIBUTION),
        "failed.pdf": "Empty.",
    }
    with library_with(tmp_path, files) as library:
        assert library.versions.groups() == [(1, 3, 4)]
        assert [one for one, likeness in library.versions.of(1) if likeness > 0.7] in ([3, 4], [4, 3])
        comparison = library.versions.compare(1, 3)
        assert changed(comparison) == [
            ("removed", "2022-03-31"),
            ("added", "2023-03-31"),
            ("added", "Signed in Leeds."),
        ]
        assert comparison.changes == 2
        assert library.analysis(3).document.text_of([comparison.pieces[-1].new]) == "Signed in Leeds."
        with pytest.raises(LexDeskError, match="not been read"):
            library.versions.compare(1, 6)


def test_a_blank_form_does_not_tie_its_filled_copies_together(tmp_path):
    sides = [(), ("Quay Markets Ltd", THEM), ("Fen Dairies plc", THEM)]
    files = {f"{at}.pdf": agreement(parties=parties, more=BODY) for at, parties in enumerate(sides)}
    with library_with(tmp_path, files) as library:
        assert [len(group) for group in library.versions.groups()] == [2]


def test_typography_is_no_change_but_one_small_word_is():
    assert compare_texts("The “Buyer’s”  duty", 'the "Buyer\'s" duty').changes == 0
    assert changed(compare_texts("It may assign this", "It may not assign this")) == [("added", "not")]


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from("abcd")), st.lists(st.sampled_from("abcd")))
def test_a_comparison_holds_both_texts_whole(old, new):
    pieces = compare_texts(" ".join(old), " ".join(new)).pieces
    assert "".join(piece.text for piece in pieces if piece.edit is not Edit.ADDED).split() == old
    assert "".join(piece.text for piece in pieces if piece.edit is not Edit.REMOVED).split() == new

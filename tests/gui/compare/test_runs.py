from hypothesis import given, settings
from hypothesis import strategies as st

from lexdesk.gui.compare.runs import differences, one_side, redline
from lexdesk.portfolio.comparison import Edit, compare_texts

TEXTS = st.lists(st.sampled_from(["the ", "Buyer ", "may ", "not ", "assign. ", "all of it " * 70]), max_size=9).map(
    "".join
)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(TEXTS, TEXTS)
def test_no_word_is_lost_and_no_difference_is_folded_away(old, new):
    comparison = compare_texts(old, new)
    assert "".join(run.text for run in one_side(old, comparison, Edit.REMOVED)) == old
    assert "".join(run.text for run in one_side(new, comparison, Edit.ADDED)) == new
    runs = list(redline(comparison, folded=True))
    assert {run.difference for run in runs} - {None} == set(range(len(differences(comparison))))
    folded = sum(int(run.text.split()[0].replace(",", "")) for run in runs if run.edit is None)
    shown = "".join(run.text for run in runs if run.edit in (Edit.SAME, Edit.ADDED)).replace("…", "")
    assert folded + len(shown.split()) == len(new.split())

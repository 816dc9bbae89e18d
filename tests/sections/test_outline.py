from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.outlines import OPENING, PROSE, SIGNATURES, outlined

OPENINGS = ["", "1.", "2.", "1.1", "2.1", "(a)", "(b)", "(i)", "(ii)", "A.", "I.", "ARTICLE I", "Section 2", "-", "7"]
WORDINGS = ["", "Fees", "Fees. (a) The Buyer:", '"Fee" means:', "Exhibit A", "CONTENTS", "Fees\t4", "...", PROSE]
PARAGRAPH = st.builds(
    "{}{} {}".format,
    st.sampled_from(["", "^", "*", "^*", ">"]),
    st.sampled_from(OPENINGS),
    st.sampled_from([*WORDINGS, "ESCROW AGREEMENT", OPENING[1], *SIGNATURES]),
)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.lists(PARAGRAPH, min_size=3, max_size=10), min_size=1, max_size=3))
def test_any_jumble_has_every_word_once_and_parents_before_children(pages):
    found = outlined(*pages, footer="Page {page}")
    spans = sorted(span for section in found.sections for span in section.spans)
    assert found.document.text_of(spans).split() == found.document.text.split()
    for index, section in enumerate(found.sections):
        if section.parent is not None:
            assert section.parent < index
            assert section.level == found.sections[section.parent].level + 1

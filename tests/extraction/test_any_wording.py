from datetime import date

from hypothesis import given, settings
from hypothesis import strategies as st

from lexdesk.core.answer import MAX_EVIDENCE
from lexdesk.core.durations import Duration
from tests.support.values import values_of

WORDS = """This Agreement|is made|between|and|Alder, Inc.|(“Effective Date”)|the Effective Date|“Initial Term”|means
(|)|“|”|,|.|:|shall continue for|shall renew for|successive|unless|notice|prior to|the end of the term|9999 years
0 days|two (3) years|[***]|____|31 December 2199|02/03/04|February 30, 2021|the date hereof|anniversary of
the day before|the later of|the last day of the month after|governed by the laws of|Ohio|EXHIBIT A|Term:|End Date:
By:|Date:|AGREEMENT|İ|&|d/b/a|in total|indefinitely"""
PIECES = WORDS.replace("\n", "|").split("|")
PARAGRAPHS = st.lists(st.lists(st.sampled_from(PIECES), min_size=1, max_size=25).map(" ".join), min_size=1, max_size=6)


@settings(max_examples=40, deadline=None, derandomize=True, database=None)
@given(PARAGRAPHS)
def test_any_jumble_of_contract_words_gives_well_formed_answers(paragraphs):
    values = values_of(*paragraphs)
    for field, answer in values.answers.items():
        scores = [one.score for one in answer.evidence]
        assert scores == sorted(scores, reverse=True)
        assert len(scores) <= MAX_EVIDENCE
        assert all(0 <= score <= 1 for score in scores)
        assert all(values.quoted(field))
        for value in set(answer.values) - {"perpetual"}:
            if field.endswith("_date"):
                assert date.fromisoformat(value).isoformat() == value
            elif "renewal" in field:
                assert Duration.from_iso(value).iso == value

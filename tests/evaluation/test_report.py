import numpy as np
import pytest

from lexdesk.core.fields import FIELDS
from lexdesk.evaluation.counting import Measure, ScoredCandidate
from lexdesk.evaluation.figures import figures, ranking
from lexdesk.evaluation.references import Case, Expected
from lexdesk.evaluation.report import report
from tests.support.libraries import analysis_of, found, possible

BAR = "No party may assign this Agreement without consent."
PARTIES = "It binds Alder Mills, Inc. and Birch Foods LLC."


def case(references, **said):
    return Case(references, analysis_of([PARTIES, BAR], **said))


def shares(scored, field_id, measure=Measure.ANSWER):
    own = scored.fields[field_id].measures[measure]
    return tuple(estimate and estimate.value for estimate in (own.precision, own.recall))


def test_only_found_counts_as_yes():
    has, lacks = {"anti_assignment": Expected(True, passages=(BAR,))}, {"anti_assignment": Expected(False)}
    cases = [
        case(has, anti_assignment=found(BAR)),
        case(has, anti_assignment=possible(BAR)),
        case(lacks, anti_assignment=found(BAR)),
        case(lacks),
    ]
    scored = report(cases, FIELDS, {})
    assert shares(scored, "anti_assignment") == (0.5, 0.5)
    assert shares(scored, "anti_assignment", Measure.WITH_POSSIBLE) == (0.6667, 1.0)
    recall = scored.pooled["flags"].measures[Measure.ANSWER].recall
    assert recall.low < recall.value < recall.high


def test_parts_are_scored_nearly_exactly_and_whole():
    wanted = {"parties": Expected(True, ("ALDER MILLS INC", "Birch Foods, L.L.C.", "Cedar Ltd", "Dogwood Co"))}
    scored = report([case(wanted, parties=found(PARTIES, "Alder Mills, Inc.", "Birch Foods"))], FIELDS, {})
    assert shares(scored, "parties") == (1.0, 0.5)
    assert shares(scored, "parties", Measure.EXACT) == (0.5, 0.25)
    assert shares(scored, "parties", Measure.WHOLE) == (0.0, 0.0)


@pytest.mark.parametrize(
    ("field_id", "wanted", "given", "is_right"),
    [
        ("expiration_date", "2028-03-01", "2028-02-29", True),
        ("effective_date", "2028-03-01", "2028-02-29", False),
        ("expiration_date", "perpetual", "2028-02-29", False),
        ("renewal_term", "P12M", "P1Y", True),
        ("governing_law", "Province of Ontario, Canada", "Ontario", True),
        ("governing_law", "England", "England and Wales", True),
        ("parties", "Alder Growth Fund II", "Alder Growth Fund III", False),
    ],
)
def test_near_matches(field_id, wanted, given, is_right):
    scored = report([case({field_id: Expected(True, (wanted,))}, **{field_id: found(BAR, given)})], FIELDS, {})
    assert shares(scored, field_id) == (is_right, is_right)


def test_a_value_and_its_passage_are_scored_apart():
    wanted = {"governing_law": Expected(True, ("Ohio",), (PARTIES,))}
    scored = report([case(wanted, governing_law=found(BAR, "Ohio"))], FIELDS, {})
    assert shares(scored, "governing_law") == (1.0, 1.0)
    assert shares(scored, "governing_law", Measure.PASSAGE) == (0.0, 0.0)


def test_unreadable_contracts_are_misses_and_exclusions_are_counted():
    wanted = {
        "anti_assignment": Expected(True, passages=(BAR,)),
        "renewal_term": Expected(True, passages=("It renews for [***] years.",), excluded="redacted"),
    }
    scored = report([case(wanted, anti_assignment=found(BAR)), Case(wanted, None)], FIELDS, {})
    assert (scored.contracts, scored.unreadable, scored.passages, scored.passages_shown) == (2, 1, 4, 1)
    assert shares(scored, "anti_assignment") == (1.0, 0.5)
    assert scored.fields["renewal_term"].excluded == {"redacted": 2}
    assert Measure.ANSWER not in scored.fields["renewal_term"].measures


def test_the_ranking_curve_is_interpolated_and_keeps_ties_together():
    ranked = ranking(
        [
            ScoredCandidate(0.9, True),
            ScoredCandidate(0.5, False),
            ScoredCandidate(0.2, True),
            ScoredCandidate(0.2, True),
        ],
        3,
    )
    assert ranked.aupr == pytest.approx(1 / 3 + 2 / 3 * 3 / 4, abs=1e-4)
    assert ranked.precision_at_80_recall == 0.75


def test_intervals_do_not_depend_on_the_order_of_the_contracts():
    counts = np.random.default_rng(1).integers(1, 9, (20, 3)).cumsum(axis=1)
    assert figures(counts) == figures(counts[::-1])

from datetime import date

from lexdesk.core.facts import RenewalKind
from lexdesk.core.fields import EXPIRATION_DATE, RENEWAL_NOTICE, RENEWAL_TERM
from lexdesk.derivation.standing import Certainty, Decision, DecisionKind, Standing
from tests.support.libraries import fill, found, library_with, near_miss
from tests.support.portfolio import THEM, US, agreement

TODAY = date(2026, 12, 1)


def test_the_soonest_comes_first_copies_count_once_and_no_file_is_left_out(tmp_path):
    files = {
        "later.pdf": agreement(end="2022-09-30"),
        "soon.pdf": agreement(),
        "copy.pdf": agreement(),
        "x.pdf": "Empty.",
    }
    with library_with(tmp_path, files) as library:
        library.companies.set_own([US])
        soon, later, failed = library.renewals.on(TODAY)
        assert library.renewals.of(3, TODAY) == soon
    assert (soon.members, soon.parties, soon.due.day) == ((2, 3), (THEM,), date(2026, 12, 31))
    assert (soon.is_due_within(30), soon.is_due_within(29), later.is_due_within(120)) == (True, False, False)
    assert (failed.is_undated, failed.doubts) == (True, ("Empty.",))


def test_it_is_verified_only_when_every_answer_is_and_corrections_win(tmp_path):
    with library_with(tmp_path, {"a.pdf": agreement()}) as library:
        library.correct(1, RENEWAL_TERM, ["2 years"])
        library.confirm([1], EXPIRATION_DATE)
        assert library.renewals.of(1, TODAY).certainty is Certainty.UNVERIFIED
        library.correct(1, RENEWAL_NOTICE, ["6 months"])
        renewal = library.renewals.of(1, TODAY)
    assert (renewal.certainty, renewal.next_notice_deadline) == (Certainty.VERIFIED, date(2027, 9, 30))


def test_an_option_stays_one_when_its_length_is_corrected_until_a_person_says_otherwise(tmp_path):
    option = agreement(renewal_term=found("renews", "P1Y", renewal="optional"), **{RENEWAL_NOTICE: near_miss("notice")})
    with library_with(tmp_path, {"a.pdf": option}) as library:
        library.correct(1, RENEWAL_TERM, ["2 years"])
        assert library.renewals.of(1, TODAY).standing is Standing.EXPIRED
        library.renewals.set_kind(1, RenewalKind.AUTOMATIC)
        assert library.renewals.of(1, TODAY).term_end == date(2028, 3, 31)
        library.undo()
        assert library.renewals.of(1, TODAY).standing is Standing.EXPIRED


def test_a_decision_covers_copies_outlasts_a_new_version_and_can_be_taken_back(tmp_path):
    with library_with(tmp_path, {"a.pdf": agreement(), "copy.pdf": agreement()}) as library:
        assert library.renewals.decide(2, Decision(DecisionKind.TERMINATED, TODAY)) == [1, 2]
        library.remove([1])
        fill(library.path, {"copy.pdf": agreement(more=["Signed."])})
        renewal = library.renewals.of(2, TODAY)
        assert (renewal.standing, renewal.due, renewal.certainty) == (Standing.TERMINATED, None, Certainty.VERIFIED)
        library.renewals.decide(2, Decision(DecisionKind.NOTICE_SENT, TODAY))
        assert library.renewals.of(2, TODAY).due == (date(2027, 3, 31), "Ends", False)
        library.renewals.decide(2, None)
        assert library.renewals.of(2, TODAY).due.is_notice


def test_typed_business_days_hold_until_calendar_days_are_typed(tmp_path):
    with library_with(tmp_path, {"a.pdf": agreement()}) as library:
        deadlines = []
        for typed in ("10 Business Days", "10 days", "10 calendar days"):
            library.correct(1, RENEWAL_NOTICE, [typed])
            deadlines.append(library.renewals.of(1, TODAY).next_notice_deadline.day)
        assert deadlines == [9, 9, 21]
        assert library.history()[0].description == "Corrected from 10 business days to 10 days"


def test_a_right_to_leave_has_no_shield_until_it_is_verified_and_leaves_the_dates_verified(tmp_path):
    with library_with(tmp_path, {"a.pdf": agreement(termination_for_convenience=found("notice"))}) as library:
        for field_id in ("expiration_date", "renewal_term", "notice_period_to_terminate_renewal"):
            library.confirm([1], field_id)
        renewal = library.renewals.of(1, TODAY)
        assert "may also end it" in renewal.steps[-1].text
        assert (renewal.steps[-1].is_verified, renewal.certainty) == (False, Certainty.VERIFIED)
        library.confirm([1], "termination_for_convenience")
        assert library.renewals.of(1, TODAY).steps[-1].is_verified

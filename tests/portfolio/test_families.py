from datetime import date

import pytest

from lexdesk.core.errors import LexDeskError
from lexdesk.derivation.standing import Certainty, Standing
from tests.support.libraries import found, library_with, near_miss
from tests.support.portfolio import THEM, US, agreement, amendment

TODAY = date(2026, 12, 1)


@pytest.fixture
def library(tmp_path):
    files = {
        "agreement.pdf": agreement(),
        "second.pdf": amendment(2, "2024-05-01", "2027-06-30", parties=("HARBOR FOODS INC", "Lumen Systems, Inc.")),
        "first.pdf": amendment(1, "2022-02-01", "2024-06-30"),
        "third.pdf": amendment(3, "2025-01-01"),
        "lease.pdf": agreement("Equipment Lease", day="2019-01-01"),
        "other buyer.pdf": agreement(parties=("Quay Markets Ltd", THEM)),
    }
    with library_with(tmp_path, files) as library:
        yield library


def test_amendments_are_suggested_in_order_and_others_with_the_vendor_stay_apart(library):
    (family,) = library.families.all()
    assert (family.ids, family.controlling_id) == ((1, 3, 2, 4), 2)
    assert not any(member.is_confirmed for member in family.amendments)
    assert "1 Apr 2021" in family.amendments[0].reason
    assert (library.families.of(4), library.families.of(5)) == (family, None)
    assert library.families.candidates(2) == [1, 5]


def test_the_latest_end_date_drives_the_renewal_and_is_doubtful_until_the_link_is_confirmed(library):
    renewal = library.renewals.of(3, TODAY)
    assert (renewal.contract_id, renewal.controlling_id, renewal.next_notice_deadline) == (1, 2, date(2027, 4, 1))
    assert renewal.certainty is Certainty.DOUBTFUL
    library.families.link(2, 1)
    assert library.renewals.of(1, TODAY).certainty is Certainty.UNVERIFIED
    assert len(library.renewals.on(TODAY)) == 3


def test_a_link_can_be_changed_or_refused(library):
    assert sorted(library.families.link(2, 5)) == [1, 2, 3, 4, 5]
    library.families.unlink(3)
    assert [(family.ids, family.controlling_id) for family in library.families.all()] == [((1, 4), 1), ((5, 2), 2)]
    assert library.families.orphans() == []
    library.remove([5])
    assert library.families.of(2).agreement_id == 1


def test_links_never_run_in_a_ring(library):
    with pytest.raises(LexDeskError, match="itself"):
        library.families.link(1, 1)
    library.families.link(1, 2)
    assert {library.families.of(one).agreement_id for one in (1, 2, 3, 4)} == {2}


@pytest.mark.parametrize("of", ["Services Agreement dated June 9, 2024", "Hosting Agreement"])
def test_an_amendment_of_another_agreement_between_the_same_parties_is_not_linked(tmp_path, of):
    with library_with(
        tmp_path, {"a.pdf": agreement(), "b.pdf": amendment(1, "2025-01-01", "2025-12-31", of)}
    ) as library:
        assert (library.families.all(), library.families.orphans()) == ([], [2])
        assert library.renewals.of(2, TODAY).standing is Standing.UNKNOWN


def test_a_restated_agreement_stands_alone(tmp_path):
    restated = agreement("Amendment and Restatement of Services Agreement", (US, THEM), "2024-01-01")
    with library_with(tmp_path, {"a.pdf": agreement(), "b.pdf": restated}) as library:
        assert library.families.all() == library.families.orphans() == []


def test_an_amendment_that_seems_to_renew_by_itself_does_not_silently_replace_an_option(tmp_path):
    files = {
        "a.pdf": agreement(renewal_term=found("renews", "P1Y", renewal="by agreement")),
        "b.pdf": amendment(1, "2022-02-01", "2023-03-31", renewal_term=found("renews", "P1Y", renewal="automatic")),
    }
    with library_with(tmp_path, files) as library:
        library.families.link(2, 1)
        assert "differ on how it renews" in library.renewals.of(1, TODAY).doubts[-1]


@pytest.mark.parametrize(
    ("said", "doubt"),
    [
        (found("extended"), "No end date"),
        (near_miss("extended"), "may change the term"),
        (found("extended", "2021-12-31"), "earlier than"),
    ],
)
def test_an_amendment_whose_new_end_was_not_read_leaves_a_doubt(tmp_path, said, doubt):
    files = {"a.pdf": agreement(), "b.pdf": amendment(1, "2022-02-01", "2O23", expiration_date=said)}
    with library_with(tmp_path, files) as library:
        library.families.link(2, 1)
        assert doubt in " ".join(library.renewals.of(1, TODAY).doubts)

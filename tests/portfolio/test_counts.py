from datetime import date

import pytest

from lexdesk.core.companies import company_key
from lexdesk.portfolio.wordings import nearest_first
from tests.support.libraries import found, library_with, possible, span_of
from tests.support.portfolio import THEM, US, agreement


@pytest.mark.parametrize(
    "other", ["ACME INT'L, INC.", "The Acme International Company", "Acme lnternational L.L.C. d/b/a Go"]
)
def test_spellings_of_one_company(other):
    assert company_key(other) == company_key("Acme International")


@pytest.mark.parametrize(
    "names", [("Acme Fund II", "Acme Fund III"), ("Acme Inc.", "Acme Europe Inc."), ("AB Co", "SA Co")]
)
def test_different_companies(names):
    assert company_key(names[0]) != company_key(names[1])


def test_counterparties_leave_out_the_own_company_and_share_a_spelling(tmp_path):
    sides = [(US, THEM), ("LUMEN SYSTEMS, L.L.C.", "Harbor Foods Incorporated"), (US, "Quay Markets Ltd")]
    with library_with(tmp_path, {f"{at}.pdf": agreement(parties=one) for at, one in enumerate(sides)}) as library:
        assert library.companies.commonest(2) == [(US, 3), (THEM, 2)]
        library.companies.set_own(" harbor  foods ")
        assert library.companies.own() == ("harbor foods",)
        assert library.companies.counterparties([2]) == {2: (THEM,)}
        assert library.companies.counterparties() == {1: (THEM,), 2: (THEM,), 3: ("Quay Markets Ltd",)}
        library.export(tmp_path / "out.csv", ids=[2], field_ids=["parties"])
    header, row = (tmp_path / "out.csv").read_text("utf-8-sig").splitlines()
    assert row.split(",")[header.split(",").index("Counterparty")] == THEM


def test_every_bar_knows_its_contracts(tmp_path):
    files = {
        "a.pdf": agreement(governing_law=found("Term", "Ohio"), insurance=found("Term")),
        "b.pdf": agreement(end="2031-01-31", governing_law=possible("Term", "Ohio"), insurance=possible("Term")),
        "c.pdf": "Empty.",
    }
    with library_with(tmp_path, files) as library:
        library.confirm([1], "insurance")
        charts = {
            chart.id: {bar.label: set(bar.ids) for bar in chart.bars} for chart in library.overview(date(2026, 12, 1))
        }
    assert list(charts["expiries"])[:2] == ["Q4 2026", "Q1 2027"]
    assert {label: ids for label, ids in charts["expiries"].items() if ids} == {
        "Q1 2027": {1},
        "Later": {2},
        "Not known": {3},
    }
    assert charts["law"] == {"Ohio": {1}, "Not known": {2}}
    assert charts["clauses"] == {"Insurance": {1}}
    assert charts["review"] == {"Reviewed, no doubts left": {1}, "Not reviewed, with doubts": {2}, "Not read": {3}}


def test_clauses_are_grouped_by_wording_whatever_the_parties_and_numbers(tmp_path):
    clauses = [
        (THEM, "Nobody transfers anything at all."),
        (THEM, f"9.1 {THEM} may not assign without consent."),
        ("Quay Ltd", "(b) QUAY LTD may not assign, without consent."),
        (THEM, f"{THEM} may assign without consent."),
    ]
    files = {
        f"{at}.pdf": agreement(parties=(US, party), more=[clause], anti_assignment=found(clause))
        for at, (party, clause) in enumerate(clauses)
    }
    with library_with(tmp_path, files) as library:
        standard, *others = library.wordings("anti_assignment")
        library.correct(1, "anti_assignment", spans=[span_of(files["0.pdf"].document, "Nobody transfers")])
        assert [one.text for one in library.wordings("anti_assignment", [1])] == ["Nobody transfers"]
    assert standard.contract_ids == (2, 3)
    assert [wording.contract_ids for wording in nearest_first(standard.text, others)] == [(4,), (1,)]


def test_an_empty_library_has_nothing_to_count(tmp_path):
    with library_with(tmp_path, {}) as library:
        assert library.renewals.on() == library.versions.groups() == library.families.all() == []
        assert not any(bar.ids for chart in library.overview() for bar in chart.bars)

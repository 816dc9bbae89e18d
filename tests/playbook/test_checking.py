import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexdesk.core.errors import LexDeskError
from lexdesk.core.fields import FIELDS
from lexdesk.playbook import Playbook, PlaybookError, Result, Rule, Severity, building
from tests.support.deals import DEALS, EXCLUSIVE, deal
from tests.support.libraries import fill, found

GOOD, BAD, DOUBTFUL, NDA, HALF_READ, BROKEN = range(1, 7)
NOTICE = Rule("Short notice", "notice:<=60d", "has:auto_renewal", Severity.HIGH)


def finding(library, contract_id, require, when=""):
    return library.playbooks.check(Playbook("Test", (Rule("Rule", require, when),))).findings(contract_id)[0]


@pytest.mark.parametrize(
    ("when", "require", "results"),
    [
        ("has:auto_renewal", "notice:<=60d", "pfunuu"),
        ("", "-has:exclusivity", "pffpuu"),
        ("", "payment_terms:>=30d", "pfufuu"),
        ("has:payment_terms", "payment_terms:>=30d", "pfunuu"),
        ("", 'law:"united states"', "pfufuu"),
        ("", 'law:delaware OR law:"new york"', "pfufuu"),
        ("", "annual_fees:<=50000", "pfuffu"),
        ("", "-annual_fees:>USD50000", "puupfu"),
        ("", "liability_cap_months:>=12m", "pfufuu"),
        ("", "has:liability_cap_amount OR has:liability_cap_months", "pfufuu"),
        ("", "liability_cap_months:>=24", "ffufuu"),
        ("", "law:ohio, new york", "pfufuu"),
        ("", "-liability_cap_months:>24m", "puuuuu"),
        ("has:expiration_date", "expires:<2040", "nnnfuu"),
        ("", "-exclusivity_bound_party:us", "pfupuu"),
        ("convenience_holder:them", "convenience_holder:us", "pfnnuu"),
        ("", '-"indirect loss"', "pfppuu"),
        ("law:ohio", "has:auto_renewal", "nnpnuu"),
    ],
)
def test_results(unchanged, when, require, results):
    triage = unchanged.playbooks.check(Playbook("Test", (Rule("Rule", require, when),)))
    assert "".join(triage.findings(one)[0].result[0] for one in range(1, 7)) == results
    assert "".join(triage.result(one)[0] for one in range(1, 7)) == results.replace("n", "p")


@pytest.mark.parametrize(
    ("contract_id", "require", "reason"),
    [
        (BAD, "notice:<=60d", "Notice to stop renewal is 120 days, where the rule asks for at most 60 days."),
        (BAD, "law:delaware OR law:ny", "Governing law is Germany, where the rule asks for Delaware or New York."),
        (BAD, "-has:exclusivity has:auto_renewal", "It has an exclusivity clause."),
        (BAD, "has:liability_cap_amount OR has:liability_cap_months", "No cap was found, so liability is unlimited."),
        (BAD, "convenience_holder:us", "Only they (Cedar GmbH) may end it without cause."),
        (BAD, "annual_fees:<USD5k", "Annual fees are EUR 90,000, in another currency than the rule's."),
        (BAD, "-annual_fees:>€50k", "Annual fees are EUR 90,000, and the rule bars more than EUR 50,000."),
        (BAD, '-"indirect loss"', "It says “indirect loss”."),
        (DOUBTFUL, "law:ohio", "Governing law is Ohio, but that answer needs checking."),
        (DOUBTFUL, "annual_fees:<5", "The clause on annual fees gives no value."),
        (DOUBTFUL, "-exclusivity_bound_party:us", "It is not clear who is bound to exclusivity."),
        (GOOD, "-exclusivity_bound_party:us", "No exclusivity clause was found."),
        (HALF_READ, "has:insurance", "It can't be checked, as some of the text was not read."),
        (BROKEN, "has:insurance", "It could not be read. The file is damaged."),
    ],
)
def test_reasons(unchanged, contract_id, require, reason):
    assert finding(unchanged, contract_id, require).reason == reason


@pytest.mark.parametrize(
    ("require", "words"),
    [
        ("-has:exclusivity", EXCLUSIVE),
        ("has:liability_cap", "indirect loss"),
        ("-german", "German law"),
        ("-(buyer NEAR suppl*)", EXCLUSIVE),
    ],
)
def test_a_finding_has_its_clause(unchanged, require, words):
    triage = unchanged.playbooks.check(Playbook("Test", (Rule("Rule", require), Rule("Other", "has:insurance"))))
    clause, none = triage.clauses(BAD, triage.findings(BAD))
    assert words in clause.text
    assert (clause.page, none) == (1, None)


def test_the_worst_come_first(unchanged):
    lows = [Rule(f"Low {n}", "law:germany", severity=Severity.LOW) for n in range(3)]
    triage = unchanged.playbooks.check(Playbook("Test", (*lows, NOTICE)))
    assert triage.ranked == [BAD, GOOD, NDA, BROKEN, DOUBTFUL, HALF_READ]
    assert triage.counts() == {Result.FAIL: 3, Result.UNSURE: 3}


def test_without_a_company_sides_are_unsure(library):
    library.companies.set_own([])
    playbook = Playbook("Test", (Rule("Rule", "-exclusivity_bound_party:us"),))
    triage = library.playbooks.check(playbook)
    assert (triage.needs_company, triage.result(BAD), triage.result(GOOD)) == (True, Result.UNSURE, Result.PASS)
    assert library.playbooks.check(playbook, company=["Cedar"]).result(BAD) is Result.PASS


def test_a_correction_changes_the_finding(library):
    library.correct(BAD, "notice_period_to_terminate_renewal", ["30 days"])
    library.confirm([DOUBTFUL], "governing_law")
    assert finding(library, BAD, "notice:<=60d").result is Result.PASS
    assert finding(library, DOUBTFUL, "law:usa").result is Result.PASS


def test_an_acceptance_is_of_that_requirement_and_that_answer(library):
    playbooks = library.playbooks
    playbooks.save(Playbook("Ours", (NOTICE,)))
    fill(library.path, {"copy.pdf": DEALS["bad.pdf"]})
    assert playbooks.accept(BAD, NOTICE.name, "Agreed with Dana") == [BAD, 7]
    triage = playbooks.check()
    [accepted] = triage.findings(7)
    assert (triage.result(BAD), accepted.result, accepted.acceptance) == (Result.PASS, Result.FAIL, "Agreed with Dana")
    assert library.history(BAD)[0].label == NOTICE.name
    assert finding(library, BAD, "notice:<=60d").acceptance
    assert finding(library, BAD, "notice:<=30d").is_open
    library.confirm([BAD], "notice_period_to_terminate_renewal")
    assert playbooks.check().result(BAD) is Result.PASS
    library.correct(BAD, "notice_period_to_terminate_renewal", ["1 year"])
    assert playbooks.check().result(BAD) is Result.FAIL
    library.undo()
    playbooks.reopen(BAD, NOTICE)
    assert playbooks.check().result(BAD) is Result.FAIL
    library.undo()
    assert playbooks.check().result(BAD) is Result.PASS


def test_an_acceptance_is_merged(library, tmp_path):
    library.back_up(tmp_path / "theirs.lexdesk")
    with type(library)(tmp_path / "theirs.lexdesk") as theirs:
        theirs.playbooks.accept(BAD, NOTICE, "Agreed")
    library.merge(tmp_path / "theirs.lexdesk")
    assert finding(library, BAD, NOTICE.require).acceptance == "Agreed"


@pytest.mark.parametrize(
    ("contract_id", "rule", "note", "message"),
    [
        (BAD, NOTICE, " ", "why"),
        (GOOD, NOTICE, "Fine", "does not deviate"),
        (BAD, "No non-compet", "x", "No non-compete"),
    ],
)
def test_what_cannot_be_accepted(unchanged, contract_id, rule, note, message):
    with pytest.raises(LexDeskError, match=message):
        unchanged.playbooks.accept(contract_id, rule, note)


PIECES = [
    *("has:", "-", "law:", "notice:", "annual_fees:", "convenience_holder:", "expires:", "deadline:", "verified:"),
    *("file:", "note:", "exclusivity", "exclusivity:", "contract_type:", "party:", "liability_cap_amount:", "us", "no"),
    *("<=", ">", "!=", "60", "d", " days", "USD", "€", "..", "new york", "perpetual", "today", "2027", "loss", "*"),
    *(" ", " ", " OR ", " or ", " NOT ", " NEAR ", "(", ")", '"', "'", ",", " has:auto_renewal ", " law:germany "),
]


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map("".join))
def test_any_condition_is_refused_or_agrees_with_search_and_has_reasons(unchanged, text):
    building.as_picks(text, FIELDS)
    try:
        triage = unchanged.playbooks.check(Playbook("Test", (Rule("Rule", text), Rule("Scope", "law:ohio", text))))
    except PlaybookError:
        return
    found = unchanged.search(f"{text} ")
    for contract_id in triage.ranked:
        findings = triage.findings(contract_id)
        assert len(triage.clauses(contract_id, findings)) == 2
        assert all(len(one.reason) > 10 for one in findings)
        if findings[0].result is not Result.UNSURE and "meaning" not in found.hint:
            assert (findings[0].result is Result.PASS) == (contract_id in found.contract_ids)


def test_an_amendment_leaves_what_it_does_not_mention_to_its_agreement(library):
    amendment = deal("AMENDMENT", contract_type=found("It amends.", "Amendment"), payment_terms=found("Net 7.", "P7D"))
    [new] = fill(library.path, {"amendment.pdf": amendment})
    silent = finding(library, new, "has:liability_cap")
    assert (silent.result, silent.reason.endswith("look in its agreement.")) == (Result.UNSURE, True)
    assert library.cells(new)["liability_cap"].reads_as == library.column("liability_cap")[new].reads_as == ""
    results = [
        finding(library, new, one).result for one in ("payment_terms:>=30d", "signature_status:signed", "escrow")
    ]
    assert results == [Result.FAIL] * 3
    assert finding(library, new, "-has:exclusivity").result is Result.PASS

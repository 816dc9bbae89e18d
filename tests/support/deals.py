"""Contracts with known deal terms. Acme is the user's company."""

from lexdesk.core.durations import Duration
from lexdesk.core.facts import Notice
from tests.support.libraries import analysis_of, found, possible

ACME, BIRCH, CEDAR = "Acme Tools, Inc.", "Birch Cloud Ltd", "Cedar GmbH"
RENEWS = "It renews each year unless notice is given."
CAP = "Liability is capped at the fees of twelve months."
EXCLUSIVE = "The Buyer shall buy only from the Supplier."
LEAVE = "It may be ended at will."


def deal(name, other=BIRCH, unread_pages=0, **said):
    clauses = dict.fromkeys(answer.quotation for answer in said.values())
    paragraphs = [f"{name} between {ACME} and {other}", *(f"{n}. {words}" for n, words in enumerate(clauses, 1))]
    return analysis_of(paragraphs, unread_pages, parties=found(ACME, ACME, other), **said)


def notice(words, value, business=False):
    return found(words, fact=Notice((Duration.from_iso(value),), in_business_days=business))


DEALS = {
    "good.pdf": deal(
        "SUBSCRIPTION",
        contract_type=found("It is a subscription.", "Software subscription"),
        purpose=found("Birch hosts the payroll.", "Birch hosts the payroll."),
        auto_renewal=found(RENEWS),
        notice_period_to_terminate_renewal=notice("Two months' notice stops it.", "P2M"),
        annual_fees=found("The fee is $2,000 a month.", "USD 24000", arithmetic="USD 2000 × 12 = USD 24000"),
        payment_terms=notice("Pay within a month.", "P1M"),
        governing_law=found("New York law governs.", "New York"),
        cap_on_liability=found(CAP),
        liability_cap=found(CAP, "the fees of twelve months", carve_outs="Fraud is not capped."),
        liability_cap_months=found(CAP, "P1Y"),
        termination_for_convenience=found(LEAVE),
        convenience_holder=found(LEAVE, ACME, BIRCH),
    ),
    "bad.pdf": deal(
        "SUPPLY",
        CEDAR,
        auto_renewal=found(RENEWS),
        notice_period_to_terminate_renewal=notice("120 days' notice stops it.", "P120D"),
        annual_fees=found("The fee is €90,000 a year.", "EUR 90000"),
        payment_terms=notice("Pay within 14 days.", "P14D"),
        governing_law=found("German law governs.", "Germany"),
        cap_on_liability=found("Neither party is liable for indirect loss."),
        exclusivity=found(EXCLUSIVE),
        exclusivity_bound_party=found(EXCLUSIVE, ACME),
        termination_for_convenience=found(LEAVE),
        convenience_holder=found(LEAVE, CEDAR),
    ),
    "doubtful.pdf": deal(
        "SERVICES",
        auto_renewal=found(RENEWS),
        notice_period_to_terminate_renewal=notice("45 business days' notice stops it.", "P45D", business=True),
        annual_fees=found("The fee is [***] a year."),
        payment_terms=found("Pay within 15 days, or royalties within 45.", "P15D", "P45D"),
        governing_law=possible("Ohio courts decide.", "Ohio"),
        liability_cap=possible(CAP, "the fees of twelve months"),
        liability_cap_months=possible(CAP, "P12M"),
        exclusivity=found(EXCLUSIVE),
    ),
    "nda.pdf": deal(
        "NDA",
        contract_type=found("It is an NDA.", "Non-disclosure"),
        governing_law=found("Ontario law governs.", "Ontario"),
        expiration_date=found("It never ends.", "perpetual"),
    ),
    "half read.pdf": deal("LEASE", unread_pages=1, annual_fees=found("Rent is $60,000 a year.", "USD 60000")),
    "broken.pdf": "The file is damaged.",
}

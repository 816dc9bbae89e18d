"""Questions for the kinds of contract that the built-in fields serve least. docs/questions.md has their precision."""

READY_MADE: dict[str, tuple[str, ...]] = {
    "Employment": (
        "Is the employee eligible for a bonus?",
        "Is severance paid on termination without cause?",
        "Does the employee get paid vacation?",
        "Does the employee get stock options or shares?",
        "Does the company reimburse business expenses?",
        "How much is the base salary?",
    ),
    "Loans": (
        "Can the borrower prepay the loan?",
        "Does the lender have a right of set-off?",
        "Is there a commitment fee on the unused amount?",
        "Must the borrower pay the lender's legal fees?",
        "Is jury trial waived?",
    ),
    "Software as a Service": (
        "Can the provider suspend the account?",
        "Can the provider change its prices?",
        "Can the provider use our feedback freely?",
        "Do disputes go to arbitration?",
    ),
    "Data Processing": (
        "Must the processor notify a personal data breach?",
        "Can the customer object to a new sub-processor?",
        "Must personal data be deleted or returned at the end?",
        "Must the processor help with data subject requests?",
        "Must the processor act only on documented instructions?",
    ),
    "Leases": (
        "Can the tenant sublet the premises?",
        "Must the tenant pay for utilities?",
        "Must the tenant carry liability insurance?",
        "Must the tenant keep the premises in repair?",
    ),
}

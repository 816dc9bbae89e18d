"""Agreements and amendments whose answers are known. See tests.support.libraries."""

from tests.support.libraries import analysis_of, found

US, THEM = "Harbor Foods, Inc.", "Lumen Systems LLC"
YEARLY = {"renewal_term": found("renews", "P1Y", renewal="automatic", times="unlimited")}
NINETY_DAYS = {"notice_period_to_terminate_renewal": found("notice", "P90D")}


def agreement(title="Services Agreement", parties=(US, THEM), day="2021-04-01", end="2022-03-31", more=(), **said):
    """It renews yearly with 90 days' notice, unless `said` says otherwise."""
    paragraphs = [
        title,
        f"This Agreement is made on {day} between {' and '.join(parties)}",
        f"1. Term. It ends on {end} and then renews, unless a party gives notice.",
        *more,
    ]
    answers = {
        "document_name": found(title, title),
        "parties": found("between", *parties),
        "agreement_date": found(day, day),
        "expiration_date": found(f"ends on {end}", end),
    }
    return analysis_of(paragraphs, **answers | YEARLY | NINETY_DAYS | said)


def amendment(number, day, end=None, of="Services Agreement dated April 1, 2021", parties=(US, THEM), **said):
    title = f"Amendment No. {number}"
    paragraphs = [
        title,
        f"On {day}, {' and '.join(parties)} agree to change their {of}.",
        f"1. The term is extended to {end}, and then renews." if end else "1. The fees rise by a tenth.",
    ]
    answers = {"document_name": found(title, title), "parties": found("agree", *parties)}
    answers["agreement_date"] = found(day, day)
    if end:
        answers["expiration_date"] = found(f"extended to {end}", end)
    return analysis_of(paragraphs, **answers | said)

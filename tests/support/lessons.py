"""Contracts with and without a clause on events beyond a party's control, for the tests of teaching."""

from tests.support.libraries import analysis_of

EXAMPLES = [
    "Neither party is liable for a delay caused by fire, flood, war or other events beyond its reasonable control.",
    "A party is excused from performance while an event beyond its reasonable control, such as a strike, prevents it.",
    "No failure to perform is a breach if it is caused by war, earthquake, flood or a cause beyond one's control.",
]
EXCUSES = [
    "The Seller is not liable for a delay or failure caused by flood, strike or events beyond its reasonable control.",
    "Performance is excused for as long as war, fire or another cause beyond a party's reasonable control prevents it.",
    "Neither side is in breach for a failure to perform caused by earthquake, storm or any event beyond its control.",
]
# The same clause in other words, which the examples alone do not reach.
UNLIKE = "Duties stand suspended during epidemics, blockades, riots and similar calamities, and resume when those end."
FILLER = [
    "The Buyer shall pay each invoice within thirty days after the date on which it receives the invoice.",
    "The laws of the State of Ohio govern this Agreement, and its courts shall hear any dispute about it.",
    "Neither party may assign this Agreement without the prior written consent of the other party.",
    "Each notice must be in writing and delivered by hand or by courier to the address of the party above.",
    "The Seller shall keep the goods insured at its own cost until they are delivered to the Buyer's warehouse.",
    "Each party shall keep the other's confidential information secret and use it only for this Agreement.",
    "This Agreement is the whole agreement of the parties, and replaces all earlier offers and promises.",
    "The Seller warrants that the goods are new and free from defects for twelve months after delivery.",
]


def contract_lines(number, *clauses):
    filler = [FILLER[(number + at) % len(FILLER)] for at in range(6)]
    return [f"SUPPLY AGREEMENT {number}", *filler[:3], *clauses, *filler[3:]]


def contract(number, *clauses, unread_pages=0):
    return analysis_of(contract_lines(number, *clauses), unread_pages)


def contracts():
    """Ids 1 to 3 have the clause, 4 and 5 lack it, and 6 and 7 have it in unlike words."""
    clauses = [*([excuse] for excuse in EXCUSES), [], [], [UNLIKE], [UNLIKE.replace("riots", "civil unrest")]]
    return {f"{number}.pdf": contract(number, *own) for number, own in enumerate(clauses, 1)}

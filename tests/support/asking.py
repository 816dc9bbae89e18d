"""Contracts that answer one question each way."""

from tests.support.lessons import contract

QUESTION = "Can the Seller subcontract the work?"
MAY = "The Seller may subcontract any part of the work to third parties."
MAY_NOT = "The Seller shall not subcontract any part of the work without the Buyer's prior written consent."
DEPOSIT = "The Buyer shall pay a security deposit of $4,500 when it signs this Agreement."


def contracts():
    """Ids 1 to 5 are yes, no, silent, partly read and unread."""
    return {
        "may.pdf": contract(1, MAY, DEPOSIT),
        "may not.pdf": contract(2, MAY_NOT),
        "silent.pdf": contract(3),
        "partly read.pdf": contract(4, unread_pages=1),
        "broken.pdf": "The file is empty.",
    }

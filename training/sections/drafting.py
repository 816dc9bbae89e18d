"""Contracts with a known outline, put together from loose sentences."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

_HEADING_LIST = (
    "Term;Fees and Payment;Confidentiality;Limitation of Liability;Governing Law;Notices;Assignment;Insurance;"
    "Grant of License;Termination for Cause;Effect of Termination;Audit Rights;Force Majeure;Warranties;Taxes;"
    "Entire agreement;Ownership of Intellectual Property;No third party rights;Obligations of the Supplier;Survival;"
    "Indemnification;Dispute resolution;Independent Contractors;Orders, Delivery and Acceptance;Miscellaneous"
)
_HEADINGS = _HEADING_LIST.split(";")
_TITLES = ("Master Services Agreement", "Supply Agreement", "Software License Agreement", "Consulting Contract")
_COMPANIES = ("Alder Works, Inc.", "Birchline Ltd", "Cobalt Freight LLC", "Dunmore Foods Corporation")
_TERMS = ("Affiliate", "Business Day", "Deliverables", "Fees", "Products", "Services", "Territory")


@dataclass(frozen=True, slots=True)
class Block:
    """One paragraph. `path` numbers a clause; a newline in `text` is a line break and a tab parts cells."""

    text: str = ""
    heading: str = ""
    path: tuple[int, ...] = ()
    depth: int = 0
    centred: bool = False
    new_page: bool = False


@dataclass(frozen=True, slots=True)
class Draft:
    title: str
    company: str
    blocks: list[Block]


def draft(random: Random, sentences: list[str], clauses: int) -> Draft:
    title, (company, other) = random.choice(_TITLES), random.sample(_COMPANIES, 2)
    blocks = [
        Block(heading=title, centred=True),
        Block(f'This {title} is made on 3 March 2021 between {company} (the "Supplier") and {other} (the "Buyer").'),
        *(Block(f"WHEREAS, {_fragment(random, sentences)}; and") for _ in range(random.randint(0, 2))),
        Block("NOW, THEREFORE, the parties agree as follows:"),
    ]
    for number in range(1, clauses + 1):
        blocks += _clause(random, sentences, (number,))
    blocks += [
        Block("IN WITNESS WHEREOF, the parties have signed this Agreement on the date first written above."),
        Block(f"{company}\t{other}"),
        Block("By: ________________\tBy: ________________\nName: Ada Quill\tName: Ben Rook\nTitle: CEO\tTitle: CFO"),
    ]
    for letter in "AB"[: random.choice((0, 0, 1, 2))]:
        blocks += [
            Block(heading=f"Exhibit {letter}", centred=True, new_page=True),
            Block(heading=random.choice(_HEADINGS), centred=True),
            Block(_prose(random, sentences)),
        ]
    return Draft(title, company, blocks)


def _clause(random: Random, sentences: list[str], path: tuple[int, ...]) -> Iterator[Block]:
    depth = len(path)
    heading = random.choice(_HEADINGS) if random.random() < (1, 0.6, 0.1)[depth - 1] else ""
    shape = random.random()
    if depth == 1 and shape < 0.55:
        yield Block(heading=heading, path=path, depth=depth)
        for number in range(1, random.randint(3, 5)):
            yield from _clause(random, sentences, (*path, number))
    elif shape > 0.78:
        yield Block(_fragment(random, sentences) + ":", heading, path, depth)
        count = random.randint(2, 5)
        for number in range(1, count + 1):
            item = _fragment(random, sentences)
            close = "." if number == count else "; and" if number == count - 1 else ";"
            yield Block(item[0].lower() + item[1:] + close, path=(*path, number), depth=depth + 1)
    elif shape > 0.74:
        yield Block("In this Agreement:", heading, path, depth)
        for term in sorted(random.sample(_TERMS, 4)):
            yield Block(f'"{term}" means {_fragment(random, sentences).lower()}.', depth=depth)
    else:
        yield Block(_prose(random, sentences), heading, path, depth)
        while random.random() < 0.2:
            yield Block(_prose(random, sentences), depth=depth)


def _prose(random: Random, sentences: list[str]) -> str:
    return " ".join(random.sample(sentences, random.choice((1, 1, 2, 2, 3))))


def _fragment(random: Random, sentences: list[str]) -> str:
    return " ".join(random.choice(sentences).split()[: random.randint(5, 35)]).rstrip(".,;:")

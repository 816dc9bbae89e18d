"""Short agreements and other papers, a page each."""

import pymupdf


def agreement(title, parties, law, year=2024, label=""):
    return [
        *([label] if label else []),
        title,
        f'This {title.title()} is made on March 4, {year} between {parties[0]} ("Buyer") and {parties[1]} ("Seller").',
        "1. Supply. Seller shall deliver the goods to Buyer within ten days of each order, at the agreed prices.",
        f"2. Term. This Agreement takes effect on April 1, {year} and expires on March 31, {year + 6}.",
        f"3. Governing Law. This Agreement is governed by the laws of the State of {law}.",
        "IN WITNESS WHEREOF, the parties have executed this Agreement.",
        *(line for party in parties for line in (party, "By: ____________")),
    ]


SUPPLY = agreement("SUPPLY AGREEMENT", ("Elm Labs, Inc.", "Fir Capital LLC"), "Ohio")
SALE = agreement("EQUIPMENT SALE AGREEMENT", ("Oak Mills, Inc.", "Yew Retail LLC"), "Texas", 2025)
LETTER = [
    "Dear Ms Reyes,",
    "Our Supply Agreement shall automatically renew for successive one (1) year terms unless either party gives sixty "
    "(60) days' written notice. We are writing to notify you that it will not renew, and expires on March 31, 2030.",
    "Yours sincerely,",
]


def paper_pdf(*pages):
    pdf = pymupdf.open()
    for paragraphs in pages:
        pdf.new_page().insert_textbox((72, 72, 523, 770), "\n\n".join(paragraphs), fontsize=11)
    return pdf.tobytes(no_new_id=True)

"""A small library with known words and answers, for the tests of search, exports and the command line."""

from tests.support.libraries import analysis_of, found, near_miss, possible

SUPPLY = analysis_of(
    [
        "SUPPLY AGREEMENT between Acme Tools, Inc. and Birch Société S.A.",
        "1. Term. This Agreement ends on 31 March 2027, and renews for one year unless a party gives 90 days' notice.",
        "2. Exclusivity. The Buyer shall purchase all of its requirements exclusively from the Supplier.",
        "3. Liability. Neither party's aggregate liability shall exceed $1,000,000, except as section 8.2(a) says.",
        "4. Assignment. Neither party may assign this Agreement without the prior written consent of the other.",
        "5. Law. The laws of the State of Delaware govern this Agreement.",
    ],
    parties=found("Acme Tools, Inc.", "Acme Tools, Inc.", "Birch Société S.A."),
    expiration_date=found("This Agreement ends on 31 March 2027", "2027-03-31"),
    renewal_term=found("renews for one year", "P1Y", renewal="Automatic"),
    notice_period_to_terminate_renewal=found("90 days' notice", "P90D"),
    exclusivity=found("The Buyer shall purchase all of its requirements exclusively from the Supplier."),
    cap_on_liability=found("Neither party's aggregate liability shall exceed $1,000,000"),
    governing_law=found("The laws of the State of Delaware govern this Agreement.", "Delaware"),
)
LICENCE = analysis_of(
    [
        "SOFTWARE LICENCE between Cedar Systems Ltd and Dune Retail LLC",
        "1. Grant. The Licensor grants a nonexclusive licence, which the Licensee may not sub-license.",
        "2. Escrow. The Licensor shall deposit the source code with an escrow agent within thirty days.",
        "3. Control. Upon a change of control of the Licensee, the Licensor may begin terminating the services.",
        "4. Non-Compete. The Licensee shall not develop or sell a competing product, and indemnifies the Licensor.",
        "5. Law. The laws of West Virginia govern this licence, which runs until 30 June 2029 or for ever.",
    ],
    parties=found("Cedar Systems Ltd", "Cedar Systems Ltd", "Dune Retail LLC"),
    expiration_date=possible("runs until 30 June 2029", "2029-06-30"),
    exclusivity=possible("The Licensor grants a nonexclusive licence"),
    cap_on_liability=near_miss("indemnifies the Licensor"),
    governing_law=found("The laws of West Virginia govern this licence", "West Virginia"),
)
SERVICES = analysis_of(
    [
        "SERVICES AGREEMENT between Elm Cleaning Co. and Acme Tools, Inc.",
        "1. Insurance. The Contractor shall maintain general liability insurance of two million dollars per claim.",
        "2. Staff. The Client shall not solicit or hire any employee of the Contractor for twelve months.",
        "3. Changes. The control panels are the property of the Client, who may change them at any time.",
        "4. Transfer. The Contractor shall not assign or transfer its rights hereunder unless the Client consents.",
        "5. Law. English law governs, and this Agreement continues without limit of time.",
    ],
    parties=found("Elm Cleaning Co.", "Elm Cleaning Co.", "Acme Tools, Inc."),
    expiration_date=found("continues without limit of time", "perpetual"),
    insurance=found("The Contractor shall maintain general liability insurance"),
    governing_law=found("English law governs", "England and Wales"),
)
HALF_READ = analysis_of(["LEASE of the warehouse at Fir Road. The Tenant shall pay the rent monthly."], unread_pages=1)

CONTRACTS = {
    "supply.pdf": SUPPLY,
    "licence.pdf": LICENCE,
    "services.pdf": SERVICES,
    "half read.pdf": HALF_READ,
    "broken.pdf": "The file is damaged.",
}

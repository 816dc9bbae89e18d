from tests.support.outlines import OPENING, PROSE, SIGNATURES, clauses, outlined


def items(labels, indent=">"):
    return [f"{indent}{label} the Supplier shall keep the records that the Buyer asks for;" for label in labels.split()]


def test_articles_sections_letters_and_numerals_nest():
    found = clauses(
        "^*ARTICLE I\nDELIVERY",
        "1.1 Records. The Supplier shall do the following:",
        ">(a) keep at its own premises:",
        *items("(i) (ii)", ">>"),
        *items("(b)"),
        f"1.2 Risk. {PROSE}",
        "^*ARTICLE II\nFEES",
        f"2.1 Price. {PROSE}",
    )
    assert [(s.reference, s.level, s.kind, s.heading) for s in found.sections if s.number] == [
        ("Article I", 1, "clause", "DELIVERY"),
        ("1.1", 2, "subclause", "Records"),
        ("1.1(a)", 3, "subclause", ""),
        ("1.1(a)(i)", 4, "subclause", ""),
        ("1.1(a)(ii)", 4, "subclause", ""),
        ("1.1(b)", 3, "subclause", ""),
        ("1.2", 2, "subclause", "Risk"),
        ("Article II", 1, "clause", "FEES"),
        ("2.1", 2, "subclause", "Price"),
    ]


def test_i_after_h_is_a_letter():
    found = clauses("1. Records. The Supplier agrees that:", *items("(a) (b) (c) (d) (e) (f) (g) (h) (i) (j)"))
    assert found.references[-3:] == ["1(h)", "1(i)", "1(j)"]


def test_i_after_h_is_a_numeral_when_ii_follows():
    letters = items("(a) (b) (c) (d) (e) (f) (g) (h)")
    found = clauses("1. Records. The Supplier agrees that:", *letters, *items("(i) (ii)", ">>"), *items("(i)"))
    assert found.references[-4:] == ["1(h)", "1(h)(i)", "1(h)(ii)", "1(i)"]


def test_a_first_item_run_in_after_the_heading_counts_in_citations():
    found = clauses("1. Records. (a) The Supplier agrees that:", *items("(i) (ii)", ">>"), *items("(b)"))
    assert found.references == ["1", "1(a)(i)", "1(a)(ii)", "1(b)"]


def test_a_roman_list_does_not_swallow_the_next_sections():
    found = clauses("*2. Records", f"2.1 {PROSE}", "2.2 The Supplier agrees that:", *items("I. II."), f"2.3 {PROSE}")
    assert found.references == ["2", "2.1", "2.2", "2.2(I)", "2.2(II)", "2.3"]
    assert found.at("2.3").level == 2


def test_a_section_whose_article_heading_is_missing_leaves_the_article_before():
    found = clauses("*1. Delivery", f"1.1 {PROSE}", f"1.2 {PROSE}", f"2.1 {PROSE}")
    assert found.at("2.1").parent is None


def test_a_list_in_one_definition_is_not_carried_on_by_a_later_one():
    found = clauses(
        "*1. Definitions",
        '"Default" means any of these events:',
        *items("(a) (b)"),
        '"Fees" means the sums that the Buyer must pay under this Agreement.',
        '"Records" means the papers named in (a) and (b) of the order, and:',
        *items("(c) (d)"),
    )
    assert found.at('"Fees"').reference == "1 “Fees”"
    assert found.references[-1] == "1 “Records”(d)"


def test_a_paragraph_after_a_list_belongs_to_the_clause():
    found = clauses("1. Records. The Supplier agrees that:", *items("(a) (b)"), PROSE, f"2. Fees. {PROSE}")
    assert found.at(PROSE).reference == "1"


def test_numbering_that_starts_afresh_is_cited_with_its_heading():
    numbered = [f"1. Delivery. {PROSE}", f"2. Risk. {PROSE}"]
    found = clauses("^*BASIC TERMS", *numbered, "^*GENERAL TERMS", *numbered)
    assert found.references == ["1", "2", "GENERAL TERMS, 1", "GENERAL TERMS, 2"]


def test_clauses_of_an_exhibit_are_cited_with_it():
    found = outlined(
        [*OPENING, f"1. Delivery. {PROSE}", *SIGNATURES],
        ["^*EXHIBIT B", "^*Service Levels", f"1. Uptime. {PROSE}", f"2. Credits. {PROSE}"],
    )
    assert found.references == ["1", "Exhibit B", "Exhibit B, 1", "Exhibit B, 2"]
    assert found.at("EXHIBIT B").heading == "Service Levels"


def test_a_full_stop_misread_as_a_comma_keeps_the_clause():
    found = clauses(f"1. Delivery. {PROSE}", f"2, Risk. {PROSE}", f"3. Fees. {PROSE}")
    assert found.references == ["1", "2", "3"]
    assert found.headings == ["Delivery", "Risk", "Fees"]


def test_initials_and_street_numbers_are_not_clauses():
    found = clauses(f"1. Notices. {PROSE}", "H. Leigh Rook", "40 Harbour Road", f"2. Fees. {PROSE}")
    assert found.references == ["1", "2"]


def test_numbers_typed_with_spaces_are_cited_without_them():
    found = clauses(*(f"{number} {PROSE}" for number in ("1.", "1. 1.", "1. 2.", "1. 2. 1.", "1. 2. 2.", "2.")))
    assert found.references == ["1", "1.1", "1.2", "1.2.1", "1.2.2", "2"]

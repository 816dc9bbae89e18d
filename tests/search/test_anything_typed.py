from hypothesis import given, settings
from hypothesis import strategies as st

PIECES = [
    *"\"“”()*-:?§<>=./\\%^{}+,'\x00\n\ud800½ßİ８",
    *[
        "AND",
        "OR",
        "NOT",
        "NEAR",
        "NEAR/2",
        "NEAR(",
        "w/3",
        "law:",
        "has:",
        "expires:",
        "notice:",
        "is:",
        "is:unsure",
        "file:",
        "party:",
        "note:",
        "verified:",
    ],
    *[
        "escrow",
        "acme",
        "non-compete",
        "licen",
        "exclusivity",
        "8.2(a)",
        "2027",
        "0000",
        "9999-12",
        "today+9999y",
        "..",
        "90d",
        "the",
        "what",
        "can",
    ],
    *[" "] * 25,
]
WORDS = st.sampled_from(["escrow", "acme", "insurance", "rent", "law", '"source code"', "assign*", "has:exclusivity"])
QUICK = settings(max_examples=250, derandomize=True, deadline=None, database=None)


@QUICK
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join) | st.text(max_size=30))
def test_any_text_gives_contracts_or_a_hint(library, text):
    result = library.search(text)
    assert set(result.contract_ids) <= {1, 2, 3, 4, 5}
    assert result.contract_ids or result.hint or any(map(str.isalnum, text))
    for hit in library.hits(text, 2):
        assert all(0 <= start < end <= len(hit.snippet) for start, end in hit.snippet_matches)


@settings(QUICK, max_examples=40)
@given(WORDS, WORDS)
def test_operators_obey_the_laws_of_logic(library, one, other):
    def found(query):
        return set(library.search(f"{query} ").contract_ids)

    assert found(f"{one} {other}") == found(one) & found(other)
    assert found(f"{one} OR {other}") == found(one) | found(other)
    assert found(f"NOT ({one} OR {other})") == found(f"-{one} -{other}")
    parts = [found(one), found(f"-{one}"), found(f"{one} is:unsure")]
    assert sorted(contract for part in parts for contract in part) == [1, 2, 3, 4, 5]

import numpy as np

from lexdesk.extraction.models import ENCODER, readings_of
from lexdesk.text.tokens import tokenise


def test_a_sentence_is_read_the_same_alone_and_among_others():
    texts = [
        f"{party} may end this Agreement on {days} days' notice{manner}."
        for party in ("Customer", "Either party", "THE LANDLORD")
        for days in (5, 30, 180)
        for manner in ("", " in writing", " if the other fails to pay any sum that is due under an order")
    ]
    sentences = tokenise([("Termination.", text) for text in texts])
    for tokens, among_others in zip(sentences, readings_of(sentences, ENCODER), strict=True):
        [alone] = readings_of([tokens], ENCODER)
        assert among_others.tokens is tokens
        assert len(among_others.roles) == len(tokens.ids)
        np.testing.assert_allclose(among_others.roles, alone.roles, atol=1e-3)
        np.testing.assert_allclose(among_others.clauses, alone.clauses, atol=1e-3)

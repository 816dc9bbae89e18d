import numpy as np

from lexdesk.teaching import features
from lexdesk.teaching.features import Texts
from lexdesk.teaching.meaning import Meanings
from tests.support.lessons import EXAMPLES, FILLER

LIBRARY = [features.counted(Texts.of(FILLER))]
RARITY = features.rarities(LIBRARY)


def vectors(texts):
    return features.weighted(features.counted(Texts.of(texts)), RARITY)


def test_a_word_that_no_example_has_counts_if_it_means_the_like():
    weights = Meanings(vectors(EXAMPLES), LIBRARY, RARITY).weights(np.ones(len(EXAMPLES)))
    like, unlike = vectors(["hurricane", "royalty"]).times(weights)
    assert like > abs(unlike)


def test_the_weights_score_the_rows_as_their_products_do():
    table, shares = vectors(EXAMPLES), np.array([1, -0.5, 2])
    meanings = Meanings(table, LIBRARY, RARITY)
    of_wording = np.array([table.times(table.summed(row)) for row in np.eye(3)])
    assert np.allclose(table.times(meanings.weights(shares)), meanings.blended(of_wording) @ shares, atol=1e-4)


def test_texts_with_no_known_word_are_compared_by_wording_alone():
    table = vectors(["zqxv wkjz"])
    weights = Meanings(table, [], RARITY).weights(np.ones(1))
    assert set(np.flatnonzero(weights)) == set(table.columns)

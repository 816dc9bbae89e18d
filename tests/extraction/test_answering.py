import json

from benchmarks.blind_sets import pooled, verdicts
from lexdesk.core.answer import Status
from lexdesk.extraction import answering
from lexdesk.extraction.labels import LABELS
from lexdesk.extraction.models import CHOOSER
from tests.support.terms import found, terms_of, typeset
from training.extraction.examples import written_sentences

# The least precision and recall. Precision matters most: it counts the wrong answers that are shown as found.
GATES = {"values": (0.96, 0.9), "flags": (0.9, 0.88), "deal": (0.92, 0.84)}


def test_unseen_drafting_is_read_well_enough():
    for pool, (right, given, wanted) in pooled(verdicts("written_dev")).items():
        assert right / given >= GATES[pool][0], pool
        assert right / wanted >= GATES[pool][1], pool


def test_the_models_were_trained_on_the_catalogues_labels():
    assert json.loads(CHOOSER.read_bytes())["labels"] == list(LABELS)


def test_the_written_examples_are_well_formed():
    examples = list(written_sentences())
    assert [one.text for one in examples if "[[" in one.text.replace("[[[", "")] == []


def test_one_fields_failure_leaves_the_others(monkeypatch):
    monkeypatch.setitem(answering.READERS, "payment_terms", lambda contract: 1 / 0)
    answers = terms_of(typeset("Law. This Agreement is governed by the laws of Ohio."))
    assert (answers["payment_terms"].status, answers["payment_terms"].details) == (
        Status.UNKNOWN,
        {"doubt": answering.FAILED},
    )
    assert found(answers["governing_law"]) == ["Ohio"]

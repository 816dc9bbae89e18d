"""Typesets the sample contracts into resources/samples: python -m training.samples"""

from lexdesk.core.paths import RESOURCES
from training.samples.typesetting import SAMPLE_NAMES, contract_pdf, sample_paragraphs

for name in SAMPLE_NAMES:
    (RESOURCES / "samples" / f"{name}.pdf").write_bytes(contract_pdf(sample_paragraphs(name), footer=name))

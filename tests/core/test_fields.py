import re

from lexdesk.core.answer import Status
from lexdesk.core.fields import CUAD_FIELDS, FIELDS, FIELDS_BY_ID
from lexdesk.extraction.fields.contract_type import AMENDMENT, KINDS
from tests.support.processes import ROOT

MANUAL = (ROOT / "docs" / "fields.md").read_text(encoding="utf-8")


def test_ids_and_labels_are_distinct():
    assert len(FIELDS) == len(FIELDS_BY_ID) == len({field.label for field in FIELDS})


def test_each_group_is_shown_in_one_piece():
    groups = [field.group for field in FIELDS]
    assert groups == sorted(groups, key=groups.index)


def test_the_manual_lists_the_catalogue_as_it_is():
    rows = re.findall(r"^\| `(\w+)` \| (.+) \| (.+) \| (\w+) \| (yes|no) \|$", MANUAL, re.MULTILINE)
    assert rows == [
        (field.id, field.label, field.question, field.value_type, "yes" if field in CUAD_FIELDS else "no")
        for field in FIELDS
    ]


def test_the_manual_names_every_status_and_contract_type():
    assert all(f"| `{status}` |" in MANUAL for status in Status)
    types = sorted([*(kind.name for kind in KINDS), AMENDMENT])
    assert f"One of: {', '.join(types)}." in " ".join(MANUAL.split())

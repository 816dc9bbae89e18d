"""Files are renamed, swapped, copied, overwritten, relinked and removed at random, while a person works on them."""

import shutil
import sqlite3
import tempfile
from contextlib import closing, suppress
from datetime import date, timedelta
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from lexdesk.core.errors import LexDeskError
from lexdesk.derivation.standing import Decision, DecisionKind
from lexdesk.store import decisions, relations
from tests.support.libraries import analysis_of
from tests.support.rooms import Room

NAMES = st.sampled_from(["a.txt", "b.txt", "c.txt", "d.txt"])
FIRST_DAY = date(2020, 1, 1)


class Reshuffle(RuleBasedStateMachine):
    """Each text has a word of its own. Each thing entered has a number, and belongs to the text it was entered on."""

    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.room = Room(self.folder)
        self.library, self.count = self.room.library, 0
        self.entered = {}  # by number, the text
        self.linked = set()  # pairs of texts
        self.library.columns.add("Owner")
        self.must_show = set()  # numbers that nobody has replaced or removed

    def teardown(self):
        try:
            self.library.remove([contract.id for contract in self.library.contracts()])
            stored = b"".join(path.read_bytes() for path in self.folder.glob("matter*"))
            assert b"zqxw" not in stored and b"Remark" not in stored
            with closing(sqlite3.connect(self.library.path)) as db:
                for table in ("identities", "bodies", "entries", "attributes", "changes", "alerts"):
                    assert db.execute(f"SELECT * FROM {table}").fetchall() == [], table
        finally:
            self.library.close()
            shutil.rmtree(self.folder)

    def next_number(self):
        self.count += 1
        return self.count

    def on_disk(self, *names):
        return all((self.room.folder / name).exists() for name in names)

    def id_of(self, name):
        return next((one.id for one in self.library.contracts() if one.source.name == name), None)

    def text_of(self, contract_id):
        return self.library.analysis(contract_id).document.text

    def standing(self, contract_id):
        """The numbers of all that counts for it."""
        cells, owner = self.library.cells(contract_id), self.library.column("owner")[contract_id]
        numbers = {int(word) for word in cells["insurance"].note.split() if word.isdecimal()}
        numbers |= {int(value.split()[1]) for value in (*cells["governing_law"].values, *owner.values)}
        with self.library._store.reading() as db:
            if decision := decisions.load(db).get(contract_id):
                numbers.add((decision[1] - FIRST_DAY).days)
        return numbers

    @initialize()
    def begin(self):
        for name in ("a.txt", "b.txt"):
            self.overwrite(name)
        self.scan()
        for name, kind in (("a.txt", "note"), ("a.txt", "decision"), ("b.txt", "note"), ("b.txt", "verdict")):
            self.enter(name, kind)
        self.link("b.txt", "a.txt")

    @rule(name=NAMES)
    def overwrite(self, name):
        self.room.save(name, analysis_of([f"1. The Buyer takes zqxw{self.next_number()}k."]))

    @rule(name=NAMES)
    def save_again(self, name):
        if self.on_disk(name):
            self.room.save(name, self.room.analyses[(self.room.folder / name).read_bytes()])

    @rule(name=NAMES, other=NAMES, how=st.sampled_from(["move", "copy", "swap"]), rescans=st.booleans())
    def shuffle(self, name, other, how, rescans):
        if name != other and self.on_disk(name, *[other] * (how == "swap")):
            steps = [(name, "spare"), (other, name), ("spare", other)] if how == "swap" else [(name, other)]
            for step in steps:
                (self.room.copy if how == "copy" else self.room.move)(*step)
        if rescans:
            self.scan()

    @rule()
    def scan(self):
        self.room.scan()

    @rule(name=NAMES)
    def add_one(self, name):
        if self.on_disk(name):
            self.room.scan(name)

    @rule(name=NAMES, other=NAMES)
    def relink(self, name, other):
        if (contract_id := self.id_of(name)) and self.on_disk(other):
            with suppress(LexDeskError):
                self.library.relink(contract_id, self.room.folder / other)

    @rule(name=NAMES)
    def remove(self, name):
        if contract_id := self.id_of(name):
            others = [one.id for one in self.library.contracts() if one.id != contract_id]
            before = {one: self.standing(one) for one in others}
            self.library.remove([contract_id])
            assert all(before[one] <= self.standing(one) for one in others)
            self.must_show &= self.visible()

    @rule(name=NAMES, kind=st.sampled_from(["note", "verdict", "decision", "column"]))
    def enter(self, name, kind):
        if not (contract_id := self.id_of(name)):
            return
        number = self.next_number()
        if kind == "note":
            self.library.set_note(contract_id, "insurance", f"Remark {number}")
        elif kind == "verdict":
            self.library.correct(contract_id, "governing_law", [f"Remark {number}"])
        elif kind == "column":
            self.library.columns.set([contract_id], "owner", f"Remark {number}")
        else:
            contract_id = self.library.renewals.of(contract_id).contract_id
            self.library.renewals.decide(contract_id, Decision(DecisionKind.TERMINATED, FIRST_DAY + timedelta(number)))
        self.entered[number] = self.text_of(contract_id)
        self.must_show = (self.must_show & self.visible()) | {number}

    @rule(name=NAMES, other=NAMES)
    def link(self, name, other):
        ids = self.id_of(name), self.id_of(other)
        if all(ids) and (pair := tuple(map(self.text_of, ids)))[0] != pair[1]:
            self.library.families.link(*ids)
            self.linked.add(pair)

    def links(self):
        with self.library._store.reading() as db:
            return [pair for pair in relations.links(db).items() if pair[1]]

    @invariant()
    def no_link_joins_other_contracts_than_were_linked(self):
        assert {tuple(map(self.text_of, pair)) for pair in self.links()} <= self.linked

    def visible(self):
        """What counts, and what the history shows of a contract that has an alert or the same text."""
        numbers = set()
        for contract in self.library.contracts():
            numbers |= self.standing(contract.id)
            told = " ".join(change.description for change in self.library.history(contract.id))
            for number, text in self.entered.items():
                day = FIRST_DAY + timedelta(number)
                is_told = f"Remark {number} " in f"{told} " or f"on {day.day} {day:%b %Y}" in told
                if is_told and (contract.alerts or text == self.text_of(contract.id)):
                    numbers.add(number)
        return numbers

    @invariant()
    def nothing_is_lost_or_lands_elsewhere_unannounced(self):
        assert self.must_show <= self.visible()
        for contract in self.library.contracts():
            strays = {
                number for number in self.standing(contract.id) if self.entered[number] != self.text_of(contract.id)
            }
            assert contract.alerts or not strays


TestReshuffle = Reshuffle.TestCase
TestReshuffle.settings = settings(
    max_examples=12, stateful_step_count=25, deadline=None, derandomize=True, database=None
)

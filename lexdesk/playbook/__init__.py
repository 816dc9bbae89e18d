"""Triage: playbooks of rules, how each contract fares against them, and its brief."""

import os.path
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import closing
from pathlib import Path

from lexdesk.core.errors import CHOSEN_CONTRACT_GONE, ExportError
from lexdesk.export.destination import draft_for
from lexdesk.export.text_blocks import TextBlock, write_blocks
from lexdesk.jobs.originals import Viewer
from lexdesk.playbook import deviations, reports
from lexdesk.playbook.brief import BriefLine, lines_of
from lexdesk.playbook.checking import OPEN_RESULTS, CitedClause, Finding, Result, Triage
from lexdesk.playbook.conditions import condition, fields_in
from lexdesk.playbook.rules import Playbook, PlaybookError, Rule, Severity, from_toml, read_playbook, starters, to_toml
from lexdesk.portfolio.companies import Companies, in_title_case
from lexdesk.store import Store, context, playbooks, queries

__all__ = [
    "BriefLine",
    "CitedClause",
    "Finding",
    "Playbook",
    "PlaybookError",
    "Playbooks",
    "Result",
    "Rule",
    "Severity",
    "Triage",
]

MOST_REPORTED = 2000


class Playbooks:
    """A library has the starters, and its own playbooks. One of its own takes the place of a starter of that name."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def all(self) -> list[Playbook]:
        with self._store.reading() as db:
            own = {name: from_toml(text, name) for name, text in playbooks.load(db).items()}
        return list(({one.name: one for one in starters()} | own).values())

    def current(self) -> Playbook:
        """The one that was last chosen or saved, or else the first starter."""
        with self._store.reading() as db:
            chosen = playbooks.chosen(db)
        known = self.all()
        return next((one for one in known if one.name == chosen), known[0])

    def get(self, source: Playbook | Path | str | None = None) -> Playbook:
        """The playbook in a file, or the library's playbook of that name. None gives the current one."""
        if source is None or isinstance(source, Playbook):
            return source or self.current()
        return read_playbook(Path(source)) if os.path.isfile(source) else self._named(str(source))  # noqa: PTH113

    def choose(self, name: str) -> None:
        name = self._named(name).name
        with self._store.writing() as db:
            playbooks.choose(db, name)

    def save(self, playbook: Playbook, replacing: str | None = None) -> None:
        """Keeps it in the library as the current one. `replacing` is its earlier name."""
        text = to_toml(playbook)
        playbook = from_toml(text, playbook.name)
        self.check(playbook, ids=())
        with self._store.writing() as db:
            playbooks.delete(db, replacing or playbook.name)
            playbooks.save(db, playbook.name, text)
            playbooks.choose(db, playbook.name)

    def delete(self, name: str) -> None:
        """Deletes a playbook. An edited starter goes back to its original rules."""
        with self._store.writing() as db:
            playbooks.delete(db, name)

    def share(self, path: Path | str, playbook: Playbook | None = None) -> None:
        with draft_for(self._store, Path(path)) as draft:
            draft.write_text(to_toml(self.get(playbook)), "utf-8")

    def check(
        self,
        playbook: Playbook | Path | str | None = None,
        ids: Collection[int] | None = None,
        company: Sequence[str] | None = None,
    ) -> Triage:
        """Checks contracts against a playbook. `company` replaces the library's own names for this call."""
        return Triage(self._store, self.get(playbook), ids, [company] if isinstance(company, str) else company)

    def accept(self, contract_id: int, rule: Rule | str, note: str) -> list[int]:
        """`rule` may be the name of one in the current playbook. It can be undone, as any edit can."""
        rule = self._rule(rule)
        with self._store.writing() as db:
            queries.contract(db, contract_id)
            [finding] = self.check(Playbook(rule.name, (rule,)), [contract_id]).findings(contract_id)
            if finding.result not in OPEN_RESULTS:
                raise PlaybookError(f"The contract does not deviate from the rule “{rule.name}”.")
            fields = queries.fields(db)
            return deviations.accept(db, contract_id, rule, fields_in(condition(rule.require, fields), fields), note)

    def reopen(self, contract_id: int, rule: Rule | str) -> list[int]:
        rule = self._rule(rule)
        with self._store.writing() as db:
            return deviations.reopen(db, contract_id, rule)

    def brief(self, contract_id: int, *, alone: bool = False) -> list[BriefLine]:
        """A contract's key terms. `alone` is quicker in a large library, and leaves out deadlines and amendments."""
        with self._store.reading() as db:
            return lines_of(db, contract_id, context.own_keys(db), alone=alone)

    def export_brief(
        self, path: Path | str, contract_id: int, triage: Triage | None = None, *, notes: bool = False
    ) -> None:
        """One page of Word or PDF. The `notes` on accepted deviations go in only if asked for."""
        triage = triage or self.check(ids=[contract_id])
        with self._store.reading() as db:
            contract, lines = queries.contract(db, contract_id), lines_of(db, contract_id, triage.own_keys)
            titles = queries.column(db, "document_name", [contract_id]).values()
        title = next((value for cell in titles for value in cell.values), "")
        self._write(Path(path), reports.brief(triage, contract, in_title_case(title), lines, notes), is_one_page=True)

    def export_report(
        self,
        path: Path | str,
        triage: Triage | None = None,
        *,
        notes: bool = False,
        on_progress: Callable[[int, int], None] | None = None,
    ) -> None:
        """Every deviation of every contract that was checked, in Word or PDF."""
        triage = triage or self.check()
        if len(triage.ranked) > MOST_REPORTED:
            raise ExportError(f"A findings report holds {MOST_REPORTED:,} contracts at most. Choose fewer.")
        with self._store.reading() as db:
            contracts = {one.id: one for one in queries.contracts(db, triage.ranked)}
        if len(contracts) < len(triage.ranked):
            raise ExportError(CHOSEN_CONTRACT_GONE)
        names = Companies(self._store).row_names(contracts)
        blocks = reports.report(triage, contracts, names, notes, on_progress or (lambda *_: None))
        self._write(Path(path), blocks, is_one_page=False)

    def _write(self, path: Path, blocks: Iterable[TextBlock], is_one_page: bool) -> None:
        with draft_for(self._store, path) as draft, closing(Viewer()) as viewer:
            write_blocks(blocks, path.suffix.lower(), draft, viewer.run, is_one_page)

    def _named(self, name: str) -> Playbook:
        known = sorted(self.all(), key=lambda one: one.name != name)
        for playbook in known:
            if playbook.name.casefold() == name.casefold():
                return playbook
        names = ", ".join(one.name for one in known)
        raise PlaybookError(f"“{name}” is neither a file nor one of this library's playbooks: {names}.")

    def _rule(self, rule: Rule | str) -> Rule:
        return rule if isinstance(rule, Rule) else self.current().rule(rule)

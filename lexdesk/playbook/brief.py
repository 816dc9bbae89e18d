"""A contract in a dozen lines: who, what for, how much, how long, how to leave, and whether it is signed."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from sqlite_utils import Database

from lexdesk.core import display
from lexdesk.core.answer import Status
from lexdesk.core.companies import company_key
from lexdesk.core.facts import RenewalKind, RenewalTerm
from lexdesk.core.fields import (
    CONTROL_EFFECT,
    CONVENIENCE,
    CURRENT_TERM_END,
    DEADLINE_FIELDS,
    EFFECTIVE_DATE,
    EXPIRATION_DATE,
    FIELDS_BY_ID,
    PARTIES,
    PERPETUAL,
    RENEWAL_NOTICE,
    RENEWAL_TERM,
)
from lexdesk.core.liability import CAP, CAP_AMOUNT, CAP_MONTHS, UNLIMITED_WORDS
from lexdesk.core.records import Cell
from lexdesk.core.sides import THEIR_SIDE
from lexdesk.portfolio.derived_columns import cells_with
from lexdesk.portfolio.families import families
from lexdesk.store import queries

_UNREAD = Cell(Status.UNKNOWN)
_LONGEST = 220
_TO_BE_CHECKED = " (to be checked)"


class BriefLine(NamedTuple):
    heading: str
    label: str
    text: str
    field_id: str
    needs_a_look: bool = False  # possible, unread or without a value; or liability is unlimited
    is_absent: bool = False


def lines_of(db: Database, contract_id: int, own_keys: Collection[str], *, alone: bool = False) -> list[BriefLine]:
    """Empty for an unread file. `alone` skips deadlines and amendments, which need the whole library read."""
    cells = cells_with(db, contract_id, () if alone else DEADLINE_FIELDS)
    lines = list(_BriefWriter(cells, own_keys).lines()) if PARTIES in cells else []
    if lines and not alone and (family := families(db).get(contract_id)) and family.amendments:
        names = "; ".join(one.source.name for one in queries.contracts(db, family.ids[1:]))
        text = f"{display.clipped(names, _LONGEST)}. Only the deadlines in this brief take that into account."
        lines.insert(1, BriefLine(lines[0].heading, "Amended by", text, "", needs_a_look=True))
    return lines


class _BriefWriter:
    def __init__(self, cells: Mapping[str, Cell], own_keys: Collection[str]) -> None:
        self._cells, self._own_keys, self._heading = cells, own_keys, ""

    def lines(self) -> Iterator[BriefLine]:
        sections = {
            "The deal": self._deal,
            "Money": self._money,
            "Term": self._term,
            "Exit": self._exit,
            "Liability": self._liability,
        }
        for self._heading, section in sections.items():
            yield from section()

    def _deal(self) -> Iterator[BriefLine]:
        names = (name + " (us)" * (company_key(name) in self._own_keys) for name in self._cell(PARTIES).values)
        yield self._line("Parties", PARTIES, "; ".join(names))
        quoted = (f"“{display.clipped(one, _LONGEST - 4)}”" for one in self._cell("purpose").values[:1])
        yield self._line("Purpose", "purpose", "".join(quoted))
        yield self._line("Law", "governing_law")
        yield self._line("Signatures", "signature_status")

    def _money(self) -> Iterator[BriefLine]:
        sums = {"A year": "annual_fees", "In all": "contract_value"}
        for label, field_id in sums.items():
            if self._has(field_id):
                yield self._line(label, field_id, self._words(field_id) + self._aside(field_id, "arithmetic"))
        if not any(map(self._has, sums.values())):
            yield self._line("Sums", "annual_fees", absent="No fixed fee or total found")
        if self._has("payment_terms"):
            yield self._line("Payment", "payment_terms", self._joined("Within {}", "payment_terms"))

    def _term(self) -> Iterator[BriefLine]:
        yield self._line("Starts", EFFECTIVE_DATE)
        is_endless = PERPETUAL in self._cell(EXPIRATION_DATE).values
        yield self._line("Ends", EXPIRATION_DATE, "No fixed end" * is_endless)
        renewal = self._cell(RENEWAL_TERM)
        is_otherwise = isinstance(renewal.fact, RenewalTerm) and renewal.fact.kind not in (RenewalKind.AUTOMATIC, None)
        if self._has("auto_renewal") and not (renewal.verdict or is_otherwise):
            length = display.format_values(FIELDS_BY_ID[RENEWAL_TERM], renewal.values)
            words = "Automatic" + (length and (", until ended" if length == "Perpetual" else f", for {length}"))
            yield self._line("Renewal", "auto_renewal", words, also=(RENEWAL_TERM,))
        else:
            yield self._line("Renewal", RENEWAL_TERM)
        if self._has("auto_renewal") or self._has(RENEWAL_NOTICE):
            yield self._line("To stop it", RENEWAL_NOTICE, self._joined("Notice of {}", RENEWAL_NOTICE))
        for field, label, source in zip(
            DEADLINE_FIELDS, ("Now runs to", "Notice due"), (EXPIRATION_DATE, RENEWAL_NOTICE), strict=True
        ):
            cell = self._cell(field.id)
            if cell.values and (field.id != CURRENT_TERM_END or cell.values != self._cell(EXPIRATION_DATE).values):
                is_possible = cell.status is Status.POSSIBLE
                words = display.format_values(field, cell.values) + _TO_BE_CHECKED * is_possible
                yield BriefLine(self._heading, label, words, source, is_possible)

    def _exit(self) -> Iterator[BriefLine]:
        said = [self._joined("{}", "convenience_holder"), self._joined("notice of {}", "convenience_notice")]
        yield self._combined("Without cause", CONVENIENCE, said, "convenience_holder", "convenience_notice")
        restricted, excepted = "assignment_restricted_party", "assignment_exception_party"
        said = [
            self._joined("{}", "assignment_consent"),
            self._joined("binds {}", restricted),
            self._joined("exceptions for {}", excepted),
        ]
        field_id = "anti_assignment" if self._has("anti_assignment") else "assignment_consent"
        yield self._combined("Assignment", field_id, said, "assignment_consent", restricted, excepted)
        effects = " and ".join(self._cell(CONTROL_EFFECT).values).lower()
        said = [effects, self._joined("on a sale of {}", "change_of_control_party")]
        yield self._combined("Change of control", "change_of_control", said, CONTROL_EFFECT, "change_of_control_party")

    def _liability(self) -> Iterator[BriefLine]:
        if self._cell(CAP).reads_as == UNLIMITED_WORDS:
            yield BriefLine(self._heading, "Cap", UNLIMITED_WORDS, CAP, needs_a_look=True)
        else:
            sizes = " / ".join(filter(None, (self._joined("{}", CAP_AMOUNT), self._joined("{} of fees", CAP_MONTHS))))
            field_id = next(filter(self._has, (CAP, CAP_AMOUNT, CAP_MONTHS)), CAP)
            is_corrected = any(self._cell(one).verdict for one in (CAP_AMOUNT, CAP_MONTHS))
            size = sizes if is_corrected else self._joined("{}", CAP) or sizes
            said = [display.clipped(size, _LONGEST - 80), self._joined("protects {}", "liability_cap_party")]
            yield self._combined("Cap", field_id, said, "liability_cap_party")
            if carved_out := self._cell(CAP).details.get("carve_outs"):
                yield self._line(
                    "Outside it", "uncapped_liability" if self._has("uncapped_liability") else CAP, carved_out
                )
            elif self._has("uncapped_liability"):
                yield self._line("Outside it", "uncapped_liability", "Some liability is not capped")
        yield self._combined(
            "Indemnity", "indemnity", [self._joined("by {}", "indemnifying_party")], "indemnifying_party"
        )

    def _combined(self, label: str, field_id: str, said: list[str], *also: str) -> BriefLine:
        words = "; ".join(filter(None, said))
        return self._line(label, field_id, f"{words[:1].upper()}{words[1:]}", also=also)

    def _line(
        self, label: str, field_id: str, words: str = "", absent: str = "", also: tuple[str, ...] = ()
    ) -> BriefLine:
        field, cell = FIELDS_BY_ID[field_id], self._cell(field_id)
        if cell.status is Status.UNKNOWN:
            return BriefLine(self._heading, label, "Not known: some text was not read", field_id, needs_a_look=True)
        if cell.status is Status.NOT_FOUND:
            return BriefLine(self._heading, label, absent or self._words(field_id), field_id, is_absent=True)
        is_possible = any(self._cell(one).status is Status.POSSIBLE for one in (field_id, *also))
        is_blank = display.lacks_value(field, cell.status, cell.values) and not cell.verdict
        words = display.clipped(words or self._words(field_id), _LONGEST)
        if words in (display.NO_VALUE, display.STATUS_WORDS[Status.POSSIBLE]):  # neither helps without the contract
            why = cell.details.get("missing", "the clause gives no value")
            words = "There may be a clause" if cell.status is Status.POSSIBLE else f"Not known: {why}"
        words += _TO_BE_CHECKED * is_possible
        return BriefLine(self._heading, label, words, field_id, is_possible or is_blank)

    def _joined(self, pattern: str, field_id: str) -> str:
        """Empty where the field has no value."""
        cell = self._cell(field_id)
        if not (cell.values and cell.status.is_present):
            return ""
        if cell.reads_as:
            return pattern.format(
                cell.reads_as.lower() + f" ({'; '.join(cell.values)})" * (cell.reads_as == THEIR_SIDE)
            )
        is_everyone = field_id != PARTIES and len(cell.values) > 1 and {*cell.values} == {*self._cell(PARTIES).values}
        return pattern.format("every party" if is_everyone else self._words(field_id))

    def _aside(self, field_id: str, detail: str) -> str:
        text = self._cell(field_id).details.get(detail, "")
        return text and f" ({display.with_thousands(text.partition(' = ')[0])})"

    def _words(self, field_id: str) -> str:
        return display.qualified(FIELDS_BY_ID[field_id], self._cell(field_id))

    def _has(self, field_id: str) -> bool:
        return self._cell(field_id).status.is_present

    def _cell(self, field_id: str) -> Cell:
        return self._cells.get(field_id, _UNREAD)

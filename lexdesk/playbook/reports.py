"""The one-page brief and the findings report, as blocks of text for Word or PDF."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import date
from itertools import groupby

from lexdesk.core.dates import spell_date
from lexdesk.core.display import clipped, count_of
from lexdesk.core.records import Contract
from lexdesk.export.answer_text import remarks
from lexdesk.export.text_blocks import BlockKind, TextBlock, Tone
from lexdesk.playbook.brief import BriefLine
from lexdesk.playbook.checking import CitedClause, Finding, Result, Triage

_LINES_A_PAGE = 62
_LETTERS_A_LINE = 98
_LONGEST_QUOTATION = 900
_LONGEST_NAME = 200
_LONGEST_ADVICE = 3000  # a paragraph must fit on a page
_TONES = {Result.FAIL: Tone.DANGER, Result.UNSURE: Tone.DOUBT, Result.PASS: Tone.GOOD}
_UNCHECKED = "Read by software, which can be wrong: check the clause before you rely on it."
RESULT_WORDS = {Result.FAIL: "Fails", Result.UNSURE: "Unsure", Result.PASS: "Passes"}


def standing_of(finding: Finding) -> str:
    """Such as "Fails · high"."""
    return f"{RESULT_WORDS[finding.result]} · {finding.rule.severity}" if finding.is_open else "Accepted"


def verdict_in_words(findings: Sequence[Finding]) -> str:
    """Such as "Fails 2 rules, 1 unsure", from all of a contract's findings or only its deviations."""
    failed, unsure = (
        sum(one.is_open and one.result is kind for one in findings) for kind in (Result.FAIL, Result.UNSURE)
    )
    accepted = sum(one.acceptance is not None for one in findings)
    said = [f"fails {count_of(failed, 'rule')}"] if failed else [] if unsure else ["passes"]
    said += [f"{unsure} unsure" if failed else f"unsure of {count_of(unsure, 'rule')}"] * bool(unsure)
    return ", ".join(said + [f"{accepted} accepted"] * bool(accepted)).capitalize()


def brief(
    triage: Triage, contract: Contract, title: str, lines: Sequence[BriefLine], with_notes: bool
) -> list[TextBlock]:
    """If the page is full, quotations are cut short; then they go, then advice, and then reasons."""
    about = " · ".join([contract.source.name, *[count_of(contract.pages, "page")] * bool(contract.pages)])
    blocks = [
        TextBlock(BlockKind.TITLE, clipped(title or contract.source.name, 110)),
        TextBlock(BlockKind.ASIDE, clipped(about, 200)),
    ]
    if warning := remarks(contract):
        blocks.append(TextBlock(BlockKind.TEXT, clipped(warning, 330), tone=Tone.DOUBT))
    for heading, members in groupby(lines, lambda line: line.heading):
        blocks += [TextBlock(BlockKind.HEADING, heading), *map(_term, members)]
    findings = triage.deviations(contract.id) if lines else []
    clauses = triage.clauses(contract.id, findings)
    verdict = verdict_in_words(findings) if lines else "Not checked"
    blocks.append(TextBlock(BlockKind.HEADING, clipped(f"{triage.playbook.name}: {verdict.lower()}", 100)))
    closing = _made_with()
    for detail, shown in [
        (4, len(findings)),
        (3, len(findings)),
        (2, len(findings)),
        *((1, n) for n in range(len(findings), -1, -1)),
    ]:
        longest = _LONGEST_QUOTATION if detail > 3 else 190
        pairs = zip(findings[:shown], clauses, strict=False)
        page = [
            *blocks,
            *(block for one, clause in pairs for block in _finding(one, clause, detail, with_notes, longest)),
        ]
        if rest := findings[shown:]:
            page.append(
                TextBlock(BlockKind.ROW, clipped("; ".join(one.rule.name for one in rest), 600), f"{len(rest)} more")
            )
        if sum(map(_height, page)) <= _LINES_A_PAGE:
            break
    return [*page, closing]


def report(
    triage: Triage,
    contracts: Mapping[int, Contract],
    names: Mapping[int, str],
    with_notes: bool,
    on_progress: Callable[[int, int], None],
) -> Iterator[TextBlock]:
    """`names` are by counterparty and title. A contract without one goes by its file's name."""
    counts, playbook = triage.counts(), triage.playbook
    totals = ", ".join(f"{counts[result]:,} {result}" for result in RESULT_WORDS if counts[result])
    yield TextBlock(BlockKind.TITLE, f"Findings: {playbook.name}")
    yield _made_with()
    yield TextBlock(
        BlockKind.TEXT, f"{count_of(counts.total(), 'contract')}{totals and ': '}{totals}. The worst come first."
    )
    yield TextBlock(BlockKind.HEADING, "The rules")
    for rule in playbook.rules:
        caught = {result: ids - triage.non_contracts for result, ids in triage.caught_by(rule.name).items()}
        tally = ", ".join(f"{len(ids):,} {result}" for result, ids in caught.items() if ids)
        tone = next((_TONES[result] for result, ids in caught.items() if ids), Tone.GOOD)
        yield TextBlock(BlockKind.ROW, f"{rule.name} ({rule.severity})", tally or "None open", label_tone=tone)
    clean, others = [], []
    for done, contract in enumerate((contracts[one] for one in triage.ranked), 1):
        on_progress(done, len(contracts))
        findings = triage.deviations(contract.id) if contract.pages else []
        if contract.id in triage.non_contracts:
            others.append(contract)
        elif findings or not contract.pages:
            verdict = verdict_in_words(findings).lower() if findings else "not read, so not checked"
            name, *about = _naming(contract, names)
            yield TextBlock(BlockKind.HEADING, f"{name}: {verdict}")
            if about:
                yield TextBlock(BlockKind.ASIDE, " · ".join(about))
            for finding, clause in zip(findings, triage.clauses(contract.id, findings), strict=True):
                yield from _finding(finding, clause, 3, with_notes, _LONGEST_QUOTATION)
        else:
            clean.append(contract)
    for heading, listed in (("No deviations", clean), ("Not contracts", others)):
        if listed:
            yield TextBlock(BlockKind.HEADING, heading)
            yield from (TextBlock(BlockKind.TEXT, " · ".join(_naming(one, names))) for one in listed)


def _naming(contract: Contract, names: Mapping[int, str]) -> list[str]:
    name = clipped(names.get(contract.id, ""), _LONGEST_NAME)
    return list(filter(None, (name, contract.source.name, remarks(contract))))


def _made_with() -> TextBlock:
    return TextBlock(BlockKind.ASIDE, f"Made with LexDesk on {spell_date(date.today())}. {_UNCHECKED}")


def _term(line: BriefLine) -> TextBlock:
    tone = Tone.DOUBT if line.needs_a_look else Tone.MUTED if line.is_absent else Tone.PLAIN
    return TextBlock(BlockKind.ROW, line.text, line.label, tone=tone)


def _finding(
    finding: Finding, clause: CitedClause | None, detail: int, with_notes: bool, longest: int
) -> Iterator[TextBlock]:
    tone = _TONES[finding.result] if finding.is_open else Tone.GOOD
    # The reason leads, as a rule's name in bold would read as a statement about the contract.
    cited = f"({clause.citation}) ".replace("§ ", "§\u00a0").replace("p. ", "p.\u00a0") if clause else ""
    text = f"{cited}Rule: {finding.rule.name}"
    yield TextBlock(BlockKind.ROW, text, standing_of(finding), f"{finding.reason} ", label_tone=tone, opens=True)
    if clause and detail > 2:
        yield TextBlock(BlockKind.ROW, f"“{clipped(clause.text, longest)}”", tone=Tone.MUTED)
    if finding.is_open and finding.rule.advice and detail > 1:
        yield TextBlock(BlockKind.ROW, clipped(finding.rule.advice, _LONGEST_ADVICE), lead="Advice: ")
    if finding.acceptance and with_notes:
        yield TextBlock(BlockKind.ROW, clipped(finding.acceptance, longest), lead="Note: ")


def _height(block: TextBlock) -> float:
    """In lines of the page."""
    if block.kind is BlockKind.TITLE:
        return 1.8 * math.ceil(len(block.text) / 55)
    lines = math.ceil(len(block.lead + block.text) / _LETTERS_A_LINE)
    return lines + (1.1 if block.kind is BlockKind.HEADING else 0.5 if block.opens else 0.15)

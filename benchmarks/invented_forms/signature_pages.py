"""Signature pages in sixteen layouts."""

from datetime import date, timedelta
from random import Random
from typing import NamedTuple

from benchmarks.invented_forms.form import CUSTOMERS, DATE_STYLES, PEOPLE, PROSE, ROLES, SUPPLIERS, Form, Signer
from benchmarks.invented_forms.typesetting import (
    BOLD,
    CENTRED,
    GRID,
    SHADED,
    SIGNATURE,
    row,
    sign,
    table,
    take_out,
    typeset,
)

_LINE, _DOTS, _ROOM, _HALVES = "_" * 28, "." * 48, "<br><br><br>", (230, 230)
_CLOSINGS = (
    "IN WITNESS WHEREOF, the parties have caused this Agreement to be executed by their authorized officers.",
    "This agreement has been entered into on the dates stated below.",
    "<b>Signatures</b>",
)


class _Entries(NamedTuple):
    party: str
    role: str
    name: str
    title: str
    day: str
    here: str


def signature_page(random: Random, layout: int) -> Form:
    form, choice = Form(), random.choice
    parties, roles, written = (choice(SUPPLIERS), choice(CUSTOMERS)), choice(ROLES), choice(DATE_STYLES).format
    signed = choice(((True, True), (True, True), (True, False), (False, True), (False, False)))
    entries = []
    for at, name in enumerate(random.sample(PEOPLE, 2)):
        day = date(2026, 4, 14) + timedelta(random.randrange(14)) if signed[at] else None
        form.signers.append(Signer(parties[at], signed[at], name, day))
        title, dated = choice(("Managing Director", "President", "Head of Finance")), written(day) if day else "_" * 14
        entries.append(_Entries(parties[at], roles[at], name, title, dated, f"{SIGNATURE}{at}"))
    opening = (
        f'<h2>Maintenance Agreement</h2><p>{parties[0]} ("{roles[0]}") and {parties[1]} ("{roles[1]}") agree as '
        f"follows.</p>{PROSE}<p>{choice(_CLOSINGS)}</p>"
    )
    pdf = typeset(opening + _layouts(*entries)[layout], random)
    for signer, one in zip(form.signers, entries, strict=True):
        [(page, place)] = take_out(pdf, one.here)
        if signer.is_signed:
            sign(page, place, signer.name, random)
    form.pdf = pdf.tobytes()
    form.fields = {"signature_status": (("Unsigned", "Partly signed", "Signed")[sum(signed)],)}
    return form


def _layouts(first: _Entries, second: _Entries) -> list[str]:
    def abreast(block: str, style: str = "") -> str:
        return table([row((block.format(**one._asdict()) for one in (first, second)), _HALVES, style)])

    def in_turn(*rows: tuple[str, ...], widths: tuple[int, ...] = _HALVES, style: str = "") -> str:
        block = table(row(texts, widths, style) for texts in rows)
        return "<br>".join(block.format(**one._asdict()) for one in (first, second))

    line, dots, space = "{here}" + _LINE, "{here}" + _DOTS, "<br><br>{here}"
    details = [("Signature", space), ("Print name", "{name}"), ("Position", "{title}"), ("Date", "{day}")]
    filled = [(label, text.format(**first._asdict()), text.format(**second._asdict())) for label, text in details]
    listed = [(one.party, one.name, f"<br><br>{one.here}", one.day) for one in (first, second)]
    letter = (
        f"<p>Yours sincerely,<br>{first.party}{_ROOM}{first.here}{_LINE}<br>{first.name}<br>{first.title}<br>"
        f"Date: {first.day}</p><p>Accepted and agreed:</p><p>{second.party}{_ROOM}{second.here}{_LINE}<br>"
        f"{second.name}<br>{second.title}<br>Date: {second.day}</p>"
    )
    return [
        abreast(
            "<u>{role}</u>:<br><b>{party}</b>,<br>a private company"
            + f"{_ROOM}By: {line}<br>{{name}}<br>Its: {{title}}<br>Date signed: {{day}}"
        ),
        in_turn(("<b>{role}</b>", "<b>{party}</b>"), *details, widths=(110, 300), style=GRID),
        table(
            [
                row(("", first.party, second.party), (80, 185, 185), GRID + SHADED + BOLD),
                *(row(texts, (80, 185, 185), GRID) for texts in filled),
            ]
        ),
        table(
            [
                row(("Party", "Name", "Signature", "Date"), (125, 90, 150, 85), GRID + BOLD),
                *(row(texts, (125, 90, 150, 85), GRID) for texts in listed),
            ]
        ),
        in_turn(
            (
                "<b>SIGNED</b> by {name}<br>for and on behalf of<br><b>{party}</b>",
                ")<br>)<br>)",
                f"<br><br>{dots}<br>{{title}}<br>Date: {{day}}",
            ),
            widths=(190, 20, 230),
        ),
        in_turn(
            ("<b>Executed</b> by <b>{party}</b> by its authorised representative:", ""),
            (
                f"<br>{line}<br><small>Signature of authorised representative</small>",
                f"<br>{_LINE}<br><small>Signature of witness</small>",
            ),
            ("{name}<br><small>Full name (print)</small>", f"{_LINE}<br><small>Name of witness</small>"),
            ("Date: {day}", ""),
        ),
        letter,
        in_turn(("Dated: {day}", f"<b>{{party}}</b>{_ROOM}By {line}<br>{{name}}, {{title}}")),
        abreast(f"Eastwick, {{day}}<br><small>Place, date</small>{_ROOM}{line}<br>{{party}}<br>{{name}}, {{title}}"),
        in_turn(
            ("<b>{party}</b>", ""),
            (f"<br>{line}<br>Authorized Signature", "<br><u>{day}</u><br>Date"),
            ("<u>{name}</u><br>Printed Name", "<u>{title}</u><br>Title"),
        ),
        in_turn(
            ("<small>NAME OF COMPANY</small><br>{party}", "<small>NAME AND TITLE OF SIGNER</small><br>{name}, {title}"),
            (f"<small>SIGNATURE</small>{_ROOM}{{here}}", "<small>DATE SIGNED</small><br>{day}"),
            style=GRID,
        ),
        abreast(f"For <b>{{party}}</b>{_ROOM}{{here}}<br>({{name}})<br>{{title}}<br>Place: Pune<br>Date: {{day}}"),
        in_turn(
            (
                "",
                f"<b>{{party}}</b>{_ROOM}Per: {line}<br>Name: {{name}}<br>Title: {{title}}<br>Date: {{day}}<br>"
                "<i>I have authority to bind the corporation.</i>",
            )
        ),
        abreast(f"<b>THE {{role}}</b><br>{{party}}{_ROOM}{line}<br>{{name}}<br><i>{{title}}</i><br>{{day}}", CENTRED),
        in_turn((f"Accepted for {{party}}{_ROOM}Signed {dots} Name: {{name}} &#160; Date: {{day}}",), widths=(480,)),
        in_turn(
            (
                f"ATTEST:{_ROOM}{_LINE}<br>Secretary",
                f"{{party}}{_ROOM}BY: {line}<br>{{name}}, {{title}}<br><br>DATE: {{day}}",
            )
        ),
    ]

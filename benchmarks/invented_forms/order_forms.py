"""Order forms: twelve layouts of the terms, each with two different layouts of prices and options."""

from collections.abc import Iterator
from datetime import date, timedelta
from random import Random

from dateutil.relativedelta import relativedelta

from benchmarks.invented_forms.form import CUSTOMERS, DATE_STYLES, PEOPLE, PROSE, ROLES, SUPPLIERS, Form
from benchmarks.invented_forms.typesetting import (
    BOLD,
    BOX,
    CENTRED,
    DARK,
    GRID,
    LEVEL,
    RIGHT,
    SHADED,
    cell,
    draw_box,
    row,
    table,
    take_out,
    typeset,
)

Pairs = list[tuple[str, str]]
_ITEMS = ("Fleet tracker", "Payroll module", "Managed firewall with monitoring", "Onboarding", "Extra mailboxes")


def order_form(random: Random, number: int) -> Form:
    form, choice = Form(), random.choice
    parties, written = (choice(SUPPLIERS), choice(CUSTOMERS)), choice(DATE_STYLES).format
    start = date(2026, random.randrange(1, 13), 14) + timedelta(random.randrange(14))
    end, notice, due = start + relativedelta(years=choice((1, 2, 3)), days=-1), choice((30, 45, 90)), choice((15, 60))
    law, renews = choice(("Minnesota", "Ireland", "New South Wales", "Singapore")), random.random() < 0.6
    form.cells = [
        *zip(choice(ROLES), parties, strict=True),
        (choice(("Account manager", "Billing contact", "Prepared for")), choice(PEOPLE)),
        (choice(("Quote number", "Agreement no.", "Cost centre")), f"Q-{random.randrange(10000, 99999)}"),
        (choice(("Service start date", "Order effective date", "Term begins")), written(start)),
        (choice(("Service end date", "Expiration date", "Term ends")), written(end)),
        (choice(("Payment terms", "Payment due")), choice((f"Net {due} days", f"Within {due} days of invoice"))),
        (choice(("Governing law", "Choice of law")), law),
        (choice(("Billing frequency", "Invoicing")), choice(("Quarterly in advance", "Monthly in arrears"))),
        (choice(("Site", "Deliver to")), "Unit 7, Tanners Yard, 118 Harbour Road, Eastwick"),
    ]
    renewal = f"Renews automatically for further 12-month terms unless cancelled {notice} days before the end of a term"
    form.options = [(renewal, renews), ("Expires at the end of the term, with no renewal", not renews)]
    random.shuffle(form.options)
    title = choice(("<h2>Service Order</h2>", f'<h3 style="{CENTRED}">SALES ORDER FORM</h3>', "<h1>Order Form</h1>"))
    terms = table(_TERMS[number // 2](form.cells))
    prices, options = _prices(form, number % 5, random), _options(form.options, (number + number // 6) % 6)
    pdf = typeset(f"{title}{terms}<h4>Pricing</h4>{prices}<h4>Renewal (select one)</h4>{options}{PROSE}", random)
    is_crossed = random.random() < 0.5
    for (page, place), (_, is_ticked) in zip(take_out(pdf, BOX), form.options, strict=False):
        draw_box(page, place, is_ticked, is_crossed)
    form.pdf = pdf.tobytes()
    form.fields = {
        "parties": parties,
        "effective_date": (start.isoformat(),),
        "expiration_date": (end.isoformat(),),
        "governing_law": (law,),
        "payment_terms": (f"P{due}D",),
        "renewal_term": ("P12M",) * renews,
        "notice_period_to_terminate_renewal": (f"P{notice}D",) * renews,
    }
    return form


def _in_groups(pairs: Pairs, size: int) -> list[Pairs]:
    return [pairs[at : at + size] for at in range(0, len(pairs), size)]


def _under_bands(pairs: Pairs) -> Iterator[list[str]]:
    for band, group in zip(("Account", "Commercial terms", "Other"), _in_groups(pairs, 4), strict=True):
        yield [cell(band, style=GRID + DARK + BOLD, span=2)]
        yield from ([cell(label, 140, GRID + SHADED), cell(value, 320, GRID)] for label, value in group)


def _numbered_schedule(pairs: Pairs) -> Iterator[list[str]]:
    yield row(("Item", "Subject", "Details"), (35, 140, 280), GRID + SHADED + BOLD)
    yield from (row((f"{at}.", *pair), (35, 140, 280), GRID) for at, pair in enumerate(pairs, 1))


def _labels_set_right(pairs: Pairs) -> Iterator[list[str]]:
    for group in _in_groups(pairs, 2):
        yield [cell(f"{label}:", 95, RIGHT + BOLD) + cell(value, 135) for label, value in group]


def _dot_leaders(pairs: Pairs) -> Iterator[list[str]]:
    return (row((f"{label} {'.' * (56 - 2 * len(label))}", value), (190, 270)) for label, value in pairs)


def _stripes(pairs: Pairs) -> Iterator[list[str]]:
    return (row(pair, (180, 280), SHADED * (at % 2)) for at, pair in enumerate(pairs, 1))


def _dark_labels(pairs: Pairs) -> Iterator[list[str]]:
    for group in _in_groups(pairs, 2):
        yield [cell(label, 90, GRID + DARK + BOLD) + cell(value, 135, GRID) for label, value in group]


def _panels(pairs: Pairs) -> Iterator[list[str]]:
    yield row(("ACCOUNT DETAILS", "ORDER DETAILS"), (230, 230), GRID + SHADED + BOLD)
    panels = ("<br>".join(f"<b>{label}:</b> {value}" for label, value in group) for group in _in_groups(pairs, 5))
    yield row(panels, (230, 230), GRID)


def _numbered_boxes(pairs: Pairs) -> Iterator[list[str]]:
    boxes = [f"<small>{at}. {label.upper()}</small><br><tt>{value}</tt>" for at, (label, value) in enumerate(pairs, 1)]
    yield from (row(boxes[at : at + 3], (165, 165, 130), GRID) for at in (0, 3, 6))
    yield [cell(boxes[9], style=GRID, span=3)]


def _labels_with_notes(pairs: Pairs) -> Iterator[list[str]]:
    for at, (label, value) in enumerate(pairs):
        note = '<br><small style="color: #555">As used in the general conditions</small>' * (at % 3 == 1)
        yield row((f"<b>{label}</b>{note}", value), (160, 300), LEVEL)


def _typewritten(pairs: Pairs) -> Iterator[list[str]]:
    style = "font-family: monospace; padding: 0.5pt;"
    return (row((f"{label.upper()}:", value), (170, 250), style) for label, value in pairs)


def _filled_in_lines(pairs: Pairs) -> Iterator[list[str]]:
    for group in _in_groups(pairs, 2):
        yield [cell(label, 90) + cell(f"<i>{value}</i>", 140, LEVEL) for label, value in group]


def _centred_strips(pairs: Pairs) -> Iterator[list[str]]:
    for group in _in_groups(pairs, 5):
        yield row((label.upper() for label, _ in group), (88,) * 5, GRID + SHADED + CENTRED)
        yield row((value for _, value in group), (88,) * 5, GRID + CENTRED)


_TERMS = (
    _under_bands,
    _numbered_schedule,
    _labels_set_right,
    _dot_leaders,
    _stripes,
    _dark_labels,
    _panels,
    _numbered_boxes,
    _labels_with_notes,
    _typewritten,
    _filled_in_lines,
    _centred_strips,
)


def _prices(form: Form, layout: int, random: Random) -> str:
    headings, top, body = (
        (("Description", "Qty", "Line total"), DARK + BOLD, LEVEL),
        (("", "Year 1", "Year 2"), GRID + BOLD, GRID),
        (("Product name", "Licences", "Net price"), LEVEL + BOLD, ""),
        (("SERVICE", "UNITS", "MONTHLY CHARGE"), SHADED, ""),
        (("Item", "Set-up fee", "Recurring fee"), GRID + SHADED + BOLD, GRID),
    )[layout]
    money = random.choice(("${:,}.00", "£{:,}", "EUR {:,}")).format
    rows = [[cell(headings[0], 210, top), *row(headings[1:], (100, 120), top + RIGHT)]]
    for item in random.sample(_ITEMS, 3):
        first = money(random.randrange(200, 9000)) if layout in (1, 4) else str(random.randrange(2, 250))
        figures = first, money(random.randrange(500, 40000))
        rows.append([cell(item, 210, body), *row(figures, (100, 120), body + RIGHT)])
        form.cells += [(f"{item}, {heading}", figure) for heading, figure in zip(headings[1:], figures, strict=True)]
    return table(rows)


def _options(options: list[tuple[str, bool]], layout: int) -> str:
    return (
        table(row((BOX, text), (18, 300)) for text, _ in options),
        table(row((text, BOX), (400, 30), GRID) for text, _ in options),
        table([row((f"{BOX} {text}" for text, _ in options), (230, 230))]),
        "<br>".join(f"{'[X]' if is_ticked else '[&#160;&#160;]'} {text}" for text, is_ticked in options),
        "".join(f"<p>{'☒' if is_ticked else '☐'} {text}.</p>" for text, is_ticked in options),
        table([row(("At expiry", "<br>".join(f"{BOX} {text}" for text, _ in options)), (110, 350), GRID)]),
    )[layout]

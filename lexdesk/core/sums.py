"""A strict grammar of sums of money: "$4,250", "Rs. 1,25,000/-", "1.250,00 €", "USD 1.2 million", "ten euros"."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import cache

from lexdesk.core.dates import BLANK
from lexdesk.core.numbers import UNDER_HUNDRED, number

# Signs that several countries share are their own "currency" until the contract shows whose they are.
DOLLAR, RUPEE, CROWN, YEN = SHARED_SIGNS = ("$", "Rs", "kr", "¥")
_SIGNED_WITH = {DOLLAR: "USD CAD AUD NZD SGD HKD", RUPEE: "INR PKR LKR NPR", CROWN: "SEK NOK DKK ISK", YEN: "JPY CNY"}
_CODES = (
    "USD EUR GBP CAD AUD NZD SGD HKD INR ZAR CHF SEK NOK DKK ISK PLN CZK HUF RON BGN TRY JPY CNY KRW TWD THB MYR IDR "
    "PHP VND AED SAR QAR KWD BHD OMR ILS EGP NGN KES GHS TZS UGX MXN BRL ARS CLP COP PKR LKR BDT NPR UAH RUB JMD MUR"
)
_SPELLINGS = {
    **{code: code for code in _CODES.split()},
    DOLLAR: r"\$|(?i:dollars?)",
    RUPEE: r"Rs\.?|(?i:rupees?)",
    CROWN: r"[Kk]r\.?|(?i:kronor|kroner)",
    YEN: "¥",
    "USD": r"USD|U\.?S\.? ?\$|(?i:(?:U\.?S\.?|United States) dollars?)",
    "CAD": r"CAD|C(?:A|DN|AN|dn)? ?\$|(?i:Canadian dollars?)",
    "AUD": r"AUD|AU?\$|(?i:Australian dollars?)",
    "NZD": r"NZD|NZ ?\$|(?i:New Zealand dollars?)",
    "SGD": r"SGD|SG?\$|(?i:Singapore dollars?)",
    "HKD": r"HKD|HK ?\$|(?i:Hong Kong dollars?)",
    "TWD": r"TWD|NT\$",
    "BRL": r"BRL|R\$",
    "EUR": r"€|(?i:euros?|eur)",
    "GBP": r"GBP|£|(?i:pounds? sterling|sterling)",
    "INR": r"INR|₹|(?i:Indian rupees?)",
    "ZAR": r"ZAR|R(?= ?\d)|(?i:rand)",
    "CHF": r"CHF|(?i:Swiss francs?)",
    "JPY": r"JPY|(?i:yen)",
    "CNY": r"CNY|RMB|(?i:yuan)",
    "KRW": r"KRW|₩",
    "MYR": r"MYR|RM|(?i:ringgit)",
    "IDR": r"IDR|Rp\.?",
    "PHP": r"PHP|Php|₱",
    "THB": r"THB|฿|(?i:baht)",
    "AED": r"AED|Dhs?\.?|(?i:dirhams?)",
    "NGN": r"NGN|₦|N(?=\d{1,3},\d{3})|(?i:naira)",
    "KES": r"KES|K[Ss]hs?\.?",
    "ILS": r"ILS|NIS|₪",
    "PLN": r"PLN|zł",
    "CZK": r"CZK|Kč",
}
_SCALES = {
    **dict.fromkeys(("k", "thousand"), 10**3),
    **dict.fromkeys(("lakh", "lac"), 10**5),
    **dict.fromkeys(("m", "mm", "mn", "million"), 10**6),
    "crore": 10**7,
    **dict.fromkeys(("bn", "billion"), 10**9),
}
_FIGURES = (
    r"(?:\d{1,3}(?:(?:,\d\d){0,4}(?:,\d{3}){1,4}|(?:[.'’]\d{3}){1,4}|(?: \d{3}){1,4})(?!\d)|\d{1,12})"
    rf"(?:[.,]\d{{1,4}}(?!\d))?(?: ?(?i:{'|'.join(_SCALES)})s?\b)?"
)
_NUMBER_WORD = rf"(?:{UNDER_HUNDRED}|hundred|thousand|lakhs?|million|crores?|billion)\b"
_WORDS = rf"(?i:\b{_NUMBER_WORD}(?:,?[ -](?:and )?{_NUMBER_WORD}){{0,14}})"


@dataclass(frozen=True, slots=True)
class SumMention:
    """A blank has no amount. `currency` is an ISO 4217 code, or one of `SHARED_SIGNS`."""

    start: int
    end: int
    amount: Decimal | None
    currency: str


def find_sums(text: str) -> list[SumMention]:
    """The sums in `text`, in order. Words followed by the same sum in figures are one."""
    found: list[SumMention] = []
    for match in _pattern().finditer(re.sub(r"\s", " ", text)):
        currencies = [_currency(match[name]) for name in ("code", "sign", "after", "unit") if match[name]]
        currency = min(currencies, key=SHARED_SIGNS.__contains__)
        mention = SumMention(*match.span(), _amount(match["amount"] or match["count"]), currency)
        if found and mention.amount and found[-1].amount == mention.amount and mention.start - found[-1].end < 8:
            echoed = found.pop()
            currency = min(echoed.currency, currency, key=SHARED_SIGNS.__contains__)
            mention = SumMention(echoed.start, mention.end, mention.amount, currency)
        found.append(mention)
    return found


def parse_sum(text: str) -> str:
    """What a person typed, as a sum's value. It needs no currency. The ValueError's message is fit to show."""
    typed = " ".join(text.split())
    bare, signs = re.subn(r"^[-−–] ?|(?<=[^\d\s.,])[-−](?=\d)|(?<= )[-−](?=\d)|^\((?=.*\)$)", "", typed, count=1)
    bare = re.sub(r"\)$" if signs else "$", "", bare).removesuffix("/-").strip()
    minus = "-" * signs
    if re.fullmatch(_FIGURES, bare):
        return f"{minus}{_with_cents(_amount(bare) or Decimal(0))}"
    for spelt in (bare, bare.upper()):
        for found in find_sums(spelt):
            if found.amount is not None and (found.start, found.end) == (0, len(spelt)):
                return f"{found.currency} {minus}{_with_cents(found.amount)}"
    raise ValueError(f"“{typed}” is not a sum. Write it like USD 24,000 or €1.2m.")


def sum_parts(value: str) -> tuple[str, Decimal]:
    """A sum's currency, which may be empty, and its amount. Raises ValueError for any other value."""
    if not (parts := re.fullmatch(r"(?:(\S+) )?(-?\d+(?:\.\d+)?)", value)):
        raise ValueError(value)
    return parts[1] or "", Decimal(parts[2])


def are_comparable(asked: str, stated: str) -> bool:
    """Whether two currencies match. A missing one matches any, and a sign such as $ any that uses it."""
    return not (asked and stated) or stated == asked or stated in _SIGNED_WITH.get(asked, "").split()


def currencies_named(text: str) -> list[str]:
    """Each mention of a currency, with or without a sum."""
    return [_currency(sign) for sign in re.findall(_any_currency(), text)]


@cache
def _any_currency() -> str:
    longest_first = sorted(_SPELLINGS, key=SHARED_SIGNS.__contains__)
    return rf"(?:(?<![A-Za-z])|(?=[$€£]))(?:{'|'.join(map(_SPELLINGS.__getitem__, longest_first))})(?![A-Za-z])"


@cache
def _pattern() -> re.Pattern[str]:
    currency = _any_currency()
    return re.compile(
        rf"(?:(?P<code>[A-Z]{{3}}(?= ?[$£€])(?<={_CODES.replace(' ', '|')})) ?)?(?P<sign>{currency})[ _]{{0,6}}"
        rf"(?P<amount>{_FIGURES}|{_WORDS}|{BLANK})(?:\)? \(?(?P<after>{currency})(?! ?\d))?"
        rf"|(?<![\w.,])(?P<count>{_FIGURES}|{_WORDS})(?:[.,]-{{1,2}}| \([^()\d]{{3,70}}\))?"
        rf" ?(?P<unit>{currency})(?! ?\d)"
    )


@cache
def _with_cents(amount: Decimal) -> str:
    """Normalises the decimals, so that one sum has one spelling."""
    return f"{amount:.2f}" if amount != int(amount) and amount == round(amount, 2) else f"{amount.normalize():f}"


def _currency(spelling: str) -> str:
    if spelling in ("R", "N"):  # known only by the figures that follow
        return {"R": "ZAR", "N": "NGN"}[spelling]
    return next(code for code, pattern in _SPELLINGS.items() if re.fullmatch(pattern, spelling))


def _amount(text: str) -> Decimal | None:
    if re.fullmatch(BLANK, text, re.IGNORECASE):
        return None
    if not text[0].isdigit():
        groups = re.findall(r"(.*?)(thousand|lakh|million|crore|billion|$)", text.lower())
        return Decimal(sum(number(count) * _SCALES.get(scale, 1) for count, scale in groups))
    figures, scale = re.findall(r"(.*\d) ?([a-z]*?)s?$", text.lower())[0]
    # Three digits after the last mark are thousands, whichever mark it is, unless both marks or a scale are there.
    marks = re.findall(r"[.,]", figures)
    whole, fraction = re.findall(r"(.*?)(?:[.,](\d+))?$", figures)[0]
    if len(fraction) == 3 and len(set(marks)) == 1 and whole != "0" and not (scale and marks == ["."]):
        whole, fraction = figures, ""
    amount = Decimal(f"{re.sub(r'[^0-9]', '', whole)}.{fraction or 0}") * _SCALES.get(scale, 1)
    return amount.quantize(Decimal(1)) if amount == int(amount) else amount

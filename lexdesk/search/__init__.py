"""Finding contracts by their words, their answers and their meaning."""

from lexdesk.search.searcher import Searcher, SearchResult

__all__ = ["SYNTAX", "SearchResult", "Searcher"]

SYNTAX = (
    ("terminate notice", "both words, in any inflection, anywhere in the contract"),
    ('"change of control"', "the words in a row"),
    ("indemn*", "words that begin so"),
    ("escrow OR deposit", "either word; brackets group"),
    ("audit NOT insurance", "the first without the second; -insurance says the same"),
    ("assign NEAR/5 consent", "at most 5 words apart; NEAR alone allows 10"),
    ("Can they raise prices?", "a question in plain words, ranked by meaning"),
    ("has:exclusivity", "the clause was found"),
    ("-has:cap_on_liability", "the clause was looked for on every page and not found"),
    ("law:delaware", 'by governing law, and law:"united states" for any state; likewise party: and title:'),
    ("expires:<2028-01-01", "by date; also 2027, 2027-03 and today..today+120d; likewise dated: and effective:"),
    ("notice:>=90d", "by length, in d, w, m or y; likewise renewal:"),
    ("annual_fees:>USD50k", "by sum; without a currency, in the contract's own"),
    ("convenience_holder:us", "by side: us, them or both, once you have named your company"),
    ("verified:anti_assignment", "a person has verified the field"),
    ("file:vendors", "by folder or file name; note: looks in your notes"),
    ("has:insurance is:unsure", "the contracts that the search can't decide: possible, unread or failed"),
)

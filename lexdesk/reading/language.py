"""Whether a contract is in English, going by its commonest small words."""

import re

_ENGLISH = frozenset({"the", "of", "and", "to", "or", "shall", "this", "any", "with", "that", "by", "will", "its"})
_SAMPLES, _SAMPLE_LENGTH = 20, 600


def is_foreign(text: str) -> bool:
    """Samples from all through the text count, so an English cover page or a foreign annex does not decide."""
    step = max(len(text) // _SAMPLES, _SAMPLE_LENGTH)
    verdicts = [_reads_as_english(text[start : start + _SAMPLE_LENGTH]) for start in range(0, len(text), step)]
    return verdicts.count(False) > 2 * verdicts.count(True)


def _reads_as_english(sample: str) -> bool | None:
    """None for a table or a list of names, which is no evidence either way."""
    words = re.findall(r"[^\W\d_]+", sample)
    if sum(word.lower() in _ENGLISH for word in words) > max(0.06 * len(words), 1):
        return True
    running_text = sum(len(word) for word in words if not word[0].isupper())
    return False if running_text > max(0.35 * len(sample), 60) else None

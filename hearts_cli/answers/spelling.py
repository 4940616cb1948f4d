"""A word as typed, to the word of the vocabulary that was meant."""

import re
from collections.abc import Collection, Iterator
from functools import cache

from hearts_cli.answers.vocabulary import read_data, vocabulary

_NO_VOWELS = str.maketrans("", "", "aeiou")
_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ed", ""), ("ed", "e"), ("ied", "y"), ("ing", ""), ("ing", "e"))


def _stems(word: str) -> Iterator[str]:
    for ending, restored in _ENDINGS:
        if word.endswith(ending) and len(stem := word.removesuffix(ending) + restored) > 2:
            yield stem
            if ending != "s" and stem[-1] == stem[-2]:
                yield stem[:-1]


def stem(word: str) -> str:
    """Roughly: all that matters is that 'pass', 'passed' and 'passing' meet."""
    return re.sub(r"(?<=\w{3})(ing|ed|es?|(?<!s)s)$", "", word)


def forms(word: str, known: Collection[str]) -> list[str]:
    """The word and its stems, as far as they are known: 'passing', 'pass'."""
    return [form for form in (word, *_stems(word)) if form in known]


@cache
def _lookalikes() -> frozenset[str]:
    return frozenset(read_data("lookalikes.toml")["words"].split())


def _weight(word: str) -> int:
    """The everyday words of the game come first, then its rarer ones, then grammar."""
    known = vocabulary()
    concepts = known.phrases.get(forms(word, known.words)[0], ())
    weight = max((known.weights.get(concept, 2) for concept in concepts), default=0)
    return {2: 3, 4: 2, 7: 2}.get(weight, weight)


def _unabbreviated(word: str) -> str | None:
    """'hnd', 'chrg' and 'wns' have lost their vowels."""
    alike = [each for each in vocabulary().words if each[0] == word[0] and len(each) > 2]
    spellings = [*alike, *(f"{each}s" for each in alike)]
    fits = [each for each in spellings if each.replace("ck", "k").translate(_NO_VOWELS) == word]
    return min(fits, key=lambda each: (-_weight(each), len(each), each), default=None)


def corrected(word: str) -> str | None:
    """The known word that this is a slip for. An ordinary English word is no slip: 'hearth' is not 'heart'."""
    if len(word) > 2 and word.isalpha() and set(word).isdisjoint("aeiouy"):
        return _unabbreviated(word)
    if not 4 <= len(word) <= 16 or not word.isalpha() or forms(word, _lookalikes()):
        return None
    known = vocabulary()
    slips, letters = 1 + (len(word) >= 9), set(word)
    # Slips seldom touch the first letter. Most strange words stop here, which saves importing rapidfuzz.
    alike = [each for each in known.words if each[0] == word[0] and 2 < len(each) <= len(word) + slips]
    near = [
        spelling
        for each in alike
        if len(set(each) - letters) <= slips
        for spelling in (each, *((f"{each}s", f"{each}ing") if known.phrases.get(each) and len(each) > 3 else ()))
        if abs(len(spelling) - len(word)) <= slips and len(letters - set(spelling)) <= slips
    ]
    if not near:
        return None
    from rapidfuzz.distance import OSA

    # Swapped, doubled and dropped letters are likelier than wrong ones.
    distance, *_, best = min(
        (OSA.distance(word, each), len(letters - set(each)), -_weight(each), each) for each in near
    )
    return best if distance <= slips and (len(word) > 4 or letters <= set(best)) else None

"""The words that players use and the concepts they stand for, as the files in data/ give them."""

import os
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from hearts_cli.folders import toml_names
from hearts_cli.language.spelling import DATA, data, expanded, mended

_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ed", ""), ("ed", "e"), ("ied", "y"), ("ing", ""), ("ing", "e"))
_NO_VOWELS = str.maketrans("", "", "aeiou")


class Lexicon(NamedTuple):
    """`phrases` gives each phrase its concepts (none, if it says nothing), and `words` holds every word of them."""

    phrases: dict[str, tuple[str, ...]]
    words: frozenset[str]

    def forms(self, word: str) -> list[str]:
        """The word and its stems, as far as they are known: 'passing', 'pass'."""
        return [form for form in (word, *_stems(word)) if form in self.words]

    def mended(self, word: str) -> str:
        """The known word that this is a slip for. An ordinary English word is no slip: 'hearth' is not 'heart'."""
        if not word.isalpha() or not 3 <= len(word) <= 16 or self.forms(word):
            return word
        alike = [each + end for each in self.words if each[0] == word[0] and each[2:] for end in ("", "s")]
        if set(word).isdisjoint("aeiouy"):
            alike.sort(key=lambda each: (not self.phrases.get(self.forms(each)[0]), len(each), each))
            return next((each for each in alike if each.replace("ck", "k").translate(_NO_VOWELS) == word), word)
        return word if (meant := mended(word, alike)) != word and is_english(word) else meant


def _stems(word: str) -> Iterator[str]:
    for ending, restored in _ENDINGS:
        if word.endswith(ending) and len(stem := word.removesuffix(ending) + restored) > 2:
            yield stem
            if ending != "s" and stem[-1] == stem[-2]:
                yield stem[:-1]


def data_files(folder: str) -> Iterator[dict[str, Any]]:
    return (dict(data(f"{folder}/{name}")) for name in toml_names(os.path.join(DATA, folder)))


@cache
def _lookalikes() -> frozenset[str]:
    return frozenset(data("lookalikes")["words"].split())


def is_english(word: str) -> bool:
    """Whether it is a word in its own right, as far as the lists here know."""
    return not _lookalikes().isdisjoint((word, *_stems(word))) or bool(lexicon().forms(word))


@cache
def lexicon() -> Lexicon:
    """The words of rules questions, and those that stand for one card, number or ruleset."""
    phrases: dict[str, tuple[str, ...]] = {}
    for file in (*data_files("rule-words"), dict(data("values"))):
        idle = (*file.pop("plain", "").split(), *expanded(file.pop("padding", "")))
        phrases |= {each: phrases.get(each, ()) for each in idle}
        for table, entries in file.items():
            for key, entry in entries.items():
                concept = key if table == "concepts" else f"{table}:{key}"
                for phrase in expanded(entry):
                    phrases[phrase] = (*phrases.get(phrase, ()), concept)
    return Lexicon(phrases, frozenset(" ".join(phrases).split()))

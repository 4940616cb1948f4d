"""A question as a row of phrases, each standing for one concept of the grammar in data/questions.toml."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, islice, product
from typing import NamedTuple

from hearts_cli.cards import QUEEN
from hearts_cli.language.lexicon import is_english
from hearts_cli.language.spelling import data, english, expanded, is_slip, plain
from hearts_cli.language.tokens import Kind, Token, tokens_of

_PLACEHOLDERS = {Kind.NAME: "NAME", Kind.NUMBER: "N", Kind.ORDINAL: "NTH", Kind.CARD: "CARD", Kind.RANK: "CARD"}
_HYPHEN = re.compile(r"(?<=[a-z]{2})-(?=pass|time|up|hand|last|to|head|place)", re.IGNORECASE)
_ARTICLES = ("the", "a", "an", "'s")
_PRONOUNS = ("he", "she", "him", "her", "his", "hers", "himself", "herself")
_MOST_READINGS, _MOST_CUTS = 64, 8
# A line is cut into phrases in the cheapest way. An article costs 1.
_PHRASE, _FILLER, _STRANGE = 10, 6, 30


class Phrase(NamedTuple):
    """A word that the grammar lacks has the concept `strange`."""

    concept: str
    tokens: Sequence[Token]

    @property
    def words(self) -> list[str]:
        return [token.word for token in self.tokens]

    @property
    def numbers(self) -> list[int]:
        return [token.number or 0 for token in self.tokens if token.kind in (Kind.NUMBER, Kind.ORDINAL)]

    @property
    def name(self) -> str:
        return next((token.name for token in self.tokens if token.name), "")


class _Vocabulary(NamedTuple):
    meanings: dict[str, list[str]]
    starts: set[str]
    classes: dict[str, list[str]]
    words: frozenset[str]


@cache
def _vocabulary() -> _Vocabulary:
    meanings: dict[str, list[str]] = {}
    classes: dict[str, list[str]] = {}
    for concepts, entry in data("questions")["words"].items():
        for phrase in expanded(entry):
            meanings.setdefault(phrase, []).insert(0, concepts)
    for name, words in data("questions")["classes"].items():
        for word in words.split():
            classes.setdefault(word, []).append(name)
    starts = {phrase[:at] for phrase in meanings if " " in phrase for at, mark in enumerate(phrase) if mark == " "}
    words = frozenset(filter(str.islower, " ".join([*meanings, *classes, *_PRONOUNS]).split()))
    return _Vocabulary(meanings, starts, classes, words)


def question_tokens(text: str, players: Sequence[str]) -> list[Token]:
    """After one player is named, "he" is that player. "Leaving" is no slip for "leading", as it is a word itself."""
    tokens = tokens_of(_HYPHEN.sub(" ", text), players, _vocabulary().words)
    verbs = {plain(name): name for name in players if plain(name) in _class("AUX")}
    for at, token in enumerate(tokens):
        names = {each.name: each for each in tokens[:at] if each.name} or {
            each.name: each for each in tokens if each.name
        }
        before, after = tokens[at - 1].word, tokens[at + 1].word if tokens[at + 1 :] else ""
        is_queen = token.word == "her" and before in _class("TAKEN") and after not in _class("OWNED")
        if (
            token.word in verbs
            and at
            and (after == "'s" or (token.text.istitle() and before != ",") or (before == "it" and auxiliary(tokens[0])))
        ):
            tokens[at] = Token(Kind.NAME, token.text, name=verbs[token.word])
        elif after in _class("OWNED") and (
            owner := next((name for name in players if f"{plain(name)}s" == token.word), "")
        ):
            tokens[at] = Token(Kind.NAME, token.text, name=owner)
        elif token.word in _PRONOUNS and len(names) == 1 and not is_queen:
            tokens[at] = next(iter(names.values()))._replace(text=token.text, glued=token.glued)
        elif (
            token.word == "right" and at and after in ("", "?") and tokens[at - 1].text.lower() not in _class("TURNING")
        ):
            tokens[at] = token._replace(word="right" if before == "'s" else "correct")
        elif token.word == "but" and at and before in (*_class("SOMEONE"), "everyone", "everybody", "nobody"):
            tokens[at] = token._replace(word="except")
        elif (token.kind is Kind.MARK and token.word in ".;:?!-()") or (
            at and token.word in ("so", "but") and after not in ("far", "1") and before not in ("nothing", "all", "is")
        ):
            tokens[at] = token._replace(word=",")
        elif token.kind is Kind.WORD and _is_own_word(plain(token.text), token.word):
            tokens[at] = token._replace(word=plain(token.text))
    return [each for at in range(len(tokens)) for each in (_as_meant(tokens, at), *_understood(tokens, at))]


def _understood(tokens: Sequence[Token], at: int) -> list[Token]:
    """The hand, after "in the sixth"."""
    words = [each.word for each in (*tokens[max(0, at - 2) : at], *tokens[at + 1 : at + 2])]
    bare = tokens[at].kind is Kind.ORDINAL and words[1:] in (["the"], ["the", ","]) and words[0] in ("in", "after")
    return [Token(Kind.WORD, "", "hand")] if bare else []


def _as_meant(tokens: Sequence[Token], at: int) -> Token:
    """What the rest of the line shows a word to be."""
    token, words = tokens[at], [each.word for each in tokens]
    if (
        token.word in ("is", "'s")
        and len(token.text) < 3
        and token.text.lower() != "is"
        and "got" in words[at : at + 6]
    ):
        # "What's Ann got", but not "Ann's team got".
        return token._replace(word="has") if words[at - 1] in _class("ASKER") else token
    if token.word == "scores" and tokens[at - 1].name and "if" in words[:at] and tokens[at - 1].text[-1] != "s":
        return token._replace(word="takes")
    if token.word == "score" and tokens[at - 1].name and tokens[at - 1].text[-1] != "s" and {"did", "would"} & {*words}:
        return token._replace(word="take")
    if words[:2] == ["right", ","] and not at:
        return token._replace(word="ok")
    if (token.kind is Kind.RANK and token.number != QUEEN.rank) or (
        token.suit and words[at - 1 : at + 1] == ["the", token.word.rstrip("s")]
    ):
        cards = [each for each in tokens if each.card and (each.card.rank == token.number or each.suit == token.suit)]
        return cards[0]._replace(text=token.text, glued=token.glued) if len(cards) == 1 else token
    named = [each for each in tokens[:at] if each.name]
    if token.word in _PRONOUNS and len(two := {each.name: each for each in named}) == 2:
        # In "does Bob go ahead of her" and "how far behind Bob is she", she is the other one.
        passed = words[at - 1] in _class("VERSUS") or (tokens[at - 2].name and words[at - 3] in _class("VERSUS"))
        if passed and sum(word in _PRONOUNS for word in words) == 1:
            del two[named[-1].name]
        else:
            sexes = {word in _class("SHE") for word in words if word in _PRONOUNS}
            two = {
                name: two[name]
                for name in _fitting(list(filter(None, two)), token.word in _class("SHE"), len(sexes) > 1)
            }
        return next(iter(two.values()))._replace(text=token.text, glued=token.glued) if len(two) == 1 else token
    return token


def _fitting(names: Sequence[str], she: bool, one_of_each: bool) -> list[str]:
    """Whom "he" or "she" may be, as far as their names show."""
    same, other = (
        [name for name in names if not set(plain(name).split()).isdisjoint(english(kind))]
        for kind in ("women", "men")[:: 1 if she else -1]
    )
    return same if one_of_each and len(same) == 1 else [name for name in names if name not in other]


def _is_own_word(typed: str, mended: str) -> bool:
    return typed != mended and is_slip(typed, mended) and typed not in data("english")["short"] and is_english(typed)


def concepts_in(text: str) -> list[str]:
    return [concept for word in text.split() for concept in data("questions")["sets"].get(word, word).split()]


def _class(name: str) -> list[str]:
    return str(data("questions")["classes"][name]).split()


def auxiliary(token: Token) -> bool:
    return token.word in _class("AUX")


def _matches(tokens: Sequence[Token]) -> dict[int, list[str]]:
    """What the first so many tokens may mean: as they are worded, and then by their kind of words."""
    meanings, starts, classes, _ = _vocabulary()
    found, begun = {1: ["strange"]}, [""]
    for length, token in enumerate(tokens, 1):
        keys = [token.word, *classes.get(token.word, ()), _PLACEHOLDERS.get(token.kind, "SUIT" if token.suit else "")]
        longer = [f"{start} {key}".lstrip() for start in begun for key in keys if key]
        if meant := dict.fromkeys(concepts for phrase in longer for concepts in meanings.get(phrase, ())):
            found[length] = sorted(meant, key=lambda concepts: concepts == "filler")
        skipped = begun if token.word in _ARTICLES and length > 1 else []
        if not (begun := [phrase for phrase in longer if phrase in starts] + skipped):
            break
    return found


def readings(tokens: Sequence[Token]) -> Iterator[list[Phrase]]:
    """Each way to read the line, likeliest first. Only a `soft` phrase, as "Bob 3" for his cards, is ever cut up."""
    cuts: dict[int, list[tuple[int, tuple[list[list[Phrase]], ...]]]] = {len(tokens): [(0, ())]}
    for at in reversed(range(len(tokens))):
        found = []
        for length, meanings in reversed(_matches(tokens[at:]).items()):
            filler = 1 if length == 1 and tokens[at].word in _ARTICLES else _FILLER
            price = {"filler": filler, "strange": _STRANGE}.get(meanings[0], _PHRASE)
            choices = [[Phrase(concept, tokens[at : at + length]) for concept in each.split()] for each in meanings]
            found += [(price + cost, (choices, *rest)) for cost, rest in cuts[at + length]]
        cuts[at] = sorted(found, key=lambda cut: cut[0])[:_MOST_CUTS]
    least, best = cuts[0][0]
    soft = sum(choices[0][0].concept in data("questions")["soft"] for choices in best)
    ways = (product(*cut) for cost, cut in cuts[0] if cost <= least + soft * (_PHRASE + 2))
    for chosen in islice(chain.from_iterable(ways), _MOST_READINGS):
        yield [phrase for phrases in chosen for phrase in phrases]


def clauses(phrases: Sequence[Phrase]) -> list[list[Phrase]]:
    found: list[list[Phrase]] = [[]]
    for phrase in phrases:
        if phrase.concept == ",":
            found.append([])
        else:
            found[-1].append(phrase)
    return [clause for clause in found if clause]


def tokens_in(phrases: Sequence[Phrase]) -> list[Token]:
    return list({id(token): token for phrase in phrases for token in phrase.tokens}.values())

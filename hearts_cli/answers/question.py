"""The shape of a question: which clause is asked, and whether it wants a yes or a no."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from hearts_cli.answers.patterns import Text, chains, links, match
from hearts_cli.answers.tokens import Token
from hearts_cli.answers.vocabulary import vocabulary

# "Can I...", "You can..., right?", "You can..." with nothing to show that it is asked, and all the rest.
POLAR, TAGGED, STATED, OPEN = "polar", "tagged", "stated", "open"
_NOUNS = (
    *("onecard", "onesuit", "face", "number", "point", "game", "kitty", "moon"),
    *("name", "someone", "kin", "dealer", "partner", "inlead", "win", "neighbour"),
)
# "In Turbo is the jack...", "with five of us is there...": these end a setting, and are not the subject.
_SETTINGS = ("ruleset", "ofus", "player", "twodecks", "thisgame", "tonight", "rule", "variants")
# "Any jokers?" has lost its "are there".
_THERE = ("joker", "trump", "bonus", "kitty", "pass", "hold", "punish", "house", "point", "reset", "partner", "good")
_PERMITTING = ("allowed", "legal", "ok", "okay", "possible")
_NOTHING = Token(frozenset())


class Question(NamedTuple):
    tokens: tuple[Token, ...]
    form: str
    text: Text

    @property
    def asked(self) -> tuple[Token, ...]:
        return self.tokens[self.text.asked.start : self.text.asked.stop]

    def has(self, *concepts: str) -> bool:
        return any(concept in self.text.places for concept in concepts)

    def asks(self, *concepts: str) -> bool:
        return any(token.means(*concepts) for token in self.asked)

    def fits(self, *patterns: str) -> bool:
        return any(match(pattern, self.text) is not None for pattern in patterns)

    def all(self, *concepts: str) -> list[Token]:
        return [token for token in self.tokens if token.means(*concepts)]

    def first(self, *concepts: str) -> Token | None:
        """The first such token in the clause asked, or failing that anywhere."""
        return next((token for token in (*self.asked, *self.tokens) if token.means(*concepts)), None)

    def with_concepts(self, *concepts: str) -> "Question":
        """With facts about the occasion, which patterns test like words."""
        return self._replace(text=self.text._replace(places={**self.text.places, **{each: [-9] for each in concepts}}))


def question_from(read: Sequence[Token]) -> Question:
    tokens = list(read)
    while tokens and tokens[-1].means("pause"):
        tokens.pop()
    tokens = _with_plain_tag(_without_preamble(tokens))
    form, start = _form(tokens)
    if (tag := _tag(tokens)) and (form == STATED or start >= tag or (form == POLAR and _is_denying(tokens, tag))):
        # "...am I allowed?" and "...is that legal?" lend their sense to what came before.
        tokens, form = [*(token for token in tokens[tag:] if token.text in _PERMITTING), *tokens[:tag]], TAGGED
        start = _last_clause(tokens)
    elif form == STATED:
        # What follows a question mark only sets the scene.
        marks = [place for place, token in enumerate(tokens) if token.text == "?" and place > 2]
        start = _last_clause(tokens[: marks[0]] if marks else tokens)
    elif form == POLAR and tokens[start].means("aux"):
        # "Doesn't the queen break hearts?" asks what "does the queen break hearts?" asks.
        tokens[start] = _affirmed(tokens[start])
    asked = range(start, _clause_end(tokens, start))
    # "...is that allowed?" and "..., still a moon?" ask about what came before.
    empty = not any(vocabulary().tells(each) for token in tokens[start : asked.stop] for each in token.concepts)
    if empty or (form == STATED and "," in (token.text for token in tokens[-3:]) and tokens[-1].means("moon")):
        asked = range(len(tokens))
    _resolve_pronouns(tokens, asked)
    if form == POLAR and _offers_a_choice(tokens, start):
        form = OPEN
    places: dict[str, list[int]] = {}
    for place, token in enumerate(tokens):
        for concept in token.concepts:
            places.setdefault(concept, []).append(place)
    text = Text(places, asked)
    _add_compounds(tokens, text, places)
    # A statement with a question mark, or "I heard...", is put to us to confirm, unless it is only a heading.
    heading = any(token.means("worth", "point", "rule", "mean") for token in tokens) or len(tokens) < 2
    heading &= len(tokens) <= 2 and places.keys().isdisjoint(("number", "joker", "trump", "now", "high"))
    queried = not heading and any(token.text == "?" or token.means("hearsay") for token in read)
    return Question(tuple(tokens), form, text).with_concepts(*["queried"] * queried)


def _resolve_pronouns(tokens: list[Token], asked: range) -> None:
    """In 'I took the queen, does she count' and 'Bob is shuffling, is he the dealer', there is only one candidate."""
    if any(tokens[place].means("name", "onecard", "onesuit", "face") for place in asked):
        return
    earlier = [token for token in tokens[: asked.start] if token.means("name", "onecard", "face")]
    if len({token.name or token.card or token.rank for token in earlier}) != 1:
        return
    meant = earlier[-1]
    pronouns = ("he", "she", "him", "her", "his") if meant.name else ("she", "her") if meant.rank == 12 else ()
    valued = any(tokens[place].means("worth", "counts", "number", "point") for place in asked)
    for place in asked:
        word = tokens[place]
        if word.text in pronouns or (word.text == "it" and meant.card and valued and tokens[place - 1].means("aux")):
            tokens[place] = meant.meaning(*word.concepts - {"someone"})._replace(text=word.text)
            return


def _without_preamble(tokens: list[Token]) -> list[Token]:
    """'Hold on, no but...' is throat-clearing, and so are 'right' and 'no' before a comma."""
    while len(tokens) > 1 and (
        tokens[0].means("opener", "pause") or (tokens[0].text in ("right", "no") and tokens[1].means("pause", "wh"))
    ):
        tokens = tokens[1:]
    return tokens


def _affirmed(token: Token) -> Token:
    return token._replace(concepts=token.concepts - {"not", "cannot"})


def _with_plain_tag(tokens: list[Token]) -> list[Token]:
    """'We don't pass, do we?' is answered like 'we do pass, right?'."""
    if len(tokens) < 5 or not tokens[-2].means("aux") or tokens[-2].means("not") or not tokens[-1].means("subject"):
        return tokens
    denials = [place for place, token in enumerate(tokens[1:-3], 1) if token.concepts >= {"aux", "not"}]
    if len(denials) != 1 or any(token.means("wh") for token in tokens):
        return tokens
    at = denials[0]
    return [*tokens[:at], _affirmed(tokens[at]), *tokens[at + 1 : -2], Token(frozenset({"tag"}))]


def _add_compounds(tokens: list[Token], text: Text, places: dict[str, list[int]]) -> None:
    """A negation inside a compound is spent on it: "hearts are not broken" does not turn the question about."""
    for concept, patterns in vocabulary().compounds:
        for pattern in patterns.split("; "):
            head = pattern.partition(" ")[0]
            if match(pattern.replace("@", ""), text) is None:
                continue
            found = chains(head.replace("@", ""), text)
            marked = [link for link, concepts in enumerate(links(head)) if "@" in concepts] or [0]
            for place in {each[link] for each in found for link in marked} - {*places.get(concept, ())}:
                tokens[place] = tokens[place].meaning(concept)
                places[concept] = sorted([*places.get(concept, ()), place])
            for place in {place for each in found for place in each if tokens[place].means("not")}:
                tokens[place] = tokens[place].meaning("spent")


def _form(tokens: Sequence[Token]) -> tuple[str, int]:
    """The kind of question and where it starts. Of several, the last is the one to answer."""
    form, start = STATED, 0
    opening = True
    for place, (before, token, after) in enumerate(
        zip([_NOTHING, *tokens], tokens, [*tokens[1:], _NOTHING], strict=False)
    ):
        unasked = form == STATED or tokens[start].means("whatif")
        if before.means("or") and not unasked:
            break
        if token.means("request") and (opening or (place < 3 and not before.means("me"))):
            form, start = OPEN, place
        elif token.means("wh"):
            if _opens_a_question(before, token, after, opening=opening, unasked=unasked):
                form, start = OPEN, place
        elif (
            token.means("istrue")
            or (opening and token.text.endswith(" to") and token.means("can"))
            or (token.text == "any" and not place and after.means(*_THERE))
            or _is_inverted(before, token, after, opening=opening, unasked=unasked)
        ):
            form, start = POLAR, place
        lead_in = token.means("and", "but", "tag", "strange", "hearsay") and form == STATED
        opening = token.means("pause") or (opening and lead_in)
    return form, start


def _opens_a_question(before: Token, token: Token, after: Token, *, opening: bool, unasked: bool) -> bool:
    """'When do I pass' does; 'when I shoot' only sets the scene, and 'the one who leads' names someone."""
    if token.means("if") and after.text and not after.means("aux", "pause", "must", "exactly"):
        return False
    relative = before.means("all", "someone", "player") and not token.means("howmany")
    return opening or before.means("now", "and") or (unasked and not relative)


def _is_inverted(before: Token, token: Token, after: Token, *, opening: bool, unasked: bool) -> bool:
    """Whether this is the verb of 'can I' or 'is the queen', which comes before its subject."""
    if not token.means("aux") or not after.text:
        return False
    linking = token.means("be", "have", "not") and not before.means(*_SETTINGS)
    # "If I'm on 99 is the game over": a number does not own a game.
    linking &= not (before.means("number") and after.means("game"))
    subject = (
        after.means("subject")
        or after.text in ("rest of us", "others", "rest")
        or (after.means(*_NOUNS) and not linking)
    )
    # Nobody writes "does" for emphasis.
    subject |= token.text == "does" and not after.means("not", "have")
    # In "...play it can I..." the "it" belongs to the clause before.
    owned = before.means("subject", "wh") and not (
        before.means("it") and after.means("me") and token.means("can", "do")
    )
    if subject and unasked and not owned:
        return True
    # "didn't follow suit, ..." and "have no clubs, ..." have only lost their subject.
    report = token.means("not", "past", "have") and after.means("verb") and not after.means("subject")
    return opening and not report and (not token.means("have") or after.means("subject", "end", *_NOUNS))


def _tag(tokens: Sequence[Token]) -> int:
    """Where a closing "right?" or "isn't it?" starts, or 0."""
    if len(tokens) < 3:
        return 0
    third, second, last = tokens[-3:]
    length = 0
    if last.means("tag") and not (last.means("right") and second.means("to", "pass", "or", "go", "be", "on")):
        length = 3 if third.means("aux") and second.means("subject") else 1
    elif second.means("aux") and last.means("subject") and (second.means("not") or third.means("pause")):
        length = 2
    elif last.means("not") and second.means("pause"):
        length = 1
    start = len(tokens) - length
    while length and start and tokens[start - 1].means("pause"):
        start -= 1
    return start if length else 0


def _is_denying(tokens: Sequence[Token], tag: int) -> bool:
    """Only a statement ends in "aren't we", however it began: "were done arent we". "...or aren't we" is no tag."""
    return tokens[-2].concepts >= {"aux", "not"} and not tokens[tag - 1].means("or")


def _last_clause(tokens: Sequence[Token]) -> int:
    """Where the statement that is put to us starts: at a wish, or after the last pause if enough follows it."""
    if wishes := [place for place, token in enumerate(tokens[2:-1], 2) if token.means("wish")]:
        return wishes[-1]
    pauses = [place + 1 for place, token in enumerate(tokens[:-3]) if token.means("pause")]
    return pauses[-1] if pauses and not any(token.means("number") for token in tokens[pauses[-1] :][:1]) else 0


def _clause_end(tokens: Sequence[Token], start: int) -> int:
    for place in range(start + 3, len(tokens)):
        token, before = tokens[place], tokens[place - 1]
        if tokens[start].means("if") and not tokens[start].means("aux"):
            break
        if token.means("if", "but") and not before.means("can", "barred", "happen", "matter"):
            return place
        if token.means("pause") and not before.means("number", "onecard"):
            return place
        if token.means("or") and place + 1 < len(tokens) and tokens[place + 1].means("aux"):
            return place
    return len(tokens)


def _offers_a_choice(tokens: Sequence[Token], start: int) -> bool:
    """'Is it left or right?' has no yes or no; 'can I pass hearts or not' and '...or do I have to' have."""
    end = _clause_end(tokens, start)
    rest = tokens[start:end]
    if [token.means("or", "do") for token in tokens[end : end + 2]] == [True, True] and rest[0].means("do"):
        return not any(token.means("must") for token in tokens[start:])
    # "No hearts or queen" offers nothing.
    if rest[0].means("can") or any(token.means("choose", "no", "there") for token in rest):
        return False
    # "100 or more" is one thing.
    second = [after for token, after in pairwise(rest) if token.means("or")]
    return any(after.means("than") or not after.means("not", "aux", "what", "more", "over") for after in second)

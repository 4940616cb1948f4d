"""The shape of a question: which clause is asked, and whether it wants a yes or a no."""

from collections.abc import Sequence
from typing import NamedTuple

from hearts_cli.answers.patterns import Text, chains, links, match
from hearts_cli.answers.tokens import Token
from hearts_cli.answers.vocabulary import vocabulary

# "Can I...", "You can..., right?", "You can..." with nothing to show that it is asked, and all the rest.
POLAR, TAGGED, STATED, OPEN = "polar", "tagged", "stated", "open"
_NOUNS = ("onecard", "onesuit", "face", "name", "someone", "kitty", "dealer", "partner", "number")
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
        return any(match(pattern, self.text) for pattern in patterns)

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
    form, start = _form(tokens)
    if (tag := _tag(tokens)) and (form == STATED or start >= tag):
        tokens, form = tokens[:tag], TAGGED
        start = _last_clause(tokens)
    elif form == STATED:
        start = _last_clause(tokens)
    asked = range(start, _clause_end(tokens, start))
    weights = vocabulary().weights
    # "...is that allowed?" asks about what came before.
    if not any(weights.get(each, 2) > 1 for token in tokens[start : asked.stop] for each in token.concepts):
        asked = range(len(tokens))
    if form == POLAR and _offers_a_choice(tokens, start):
        form = OPEN
    places: dict[str, list[int]] = {}
    for place, token in enumerate(tokens):
        for concept in token.concepts:
            places.setdefault(concept, []).append(place)
    text = Text(places, asked, weights)
    _add_compounds(tokens, text, places)
    return Question(tuple(tokens), form, text).with_concepts(*(["yesno"] if form in (POLAR, TAGGED) else []))


def _add_compounds(tokens: list[Token], text: Text, places: dict[str, list[int]]) -> None:
    """A negation inside a compound is spent on it: "hearts are not broken" does not turn the question about."""
    for concept, patterns in vocabulary().compounds:
        for pattern in patterns.split("; "):
            head, _, conditions = pattern.partition(" ")
            found = chains(head.replace("@", ""), text)
            if not found or not match(conditions, text):
                continue
            marked = [link for link, concepts in enumerate(links(head)) if "@" in concepts] or [0]
            for place in {each.places[link] for each in found for link in marked} - {*places.get(concept, ())}:
                tokens[place] = tokens[place].meaning(concept)
                places[concept] = sorted([*places.get(concept, ()), place])
            for place in {place for each in found for place in each.places if tokens[place].means("not")}:
                tokens[place] = tokens[place].meaning("spent")


def _form(tokens: Sequence[Token]) -> tuple[str, int]:
    """The kind of question and where it starts. Of several, the last is the one to answer."""
    found = STATED, 0
    opening = True
    for place, token in enumerate(tokens):
        before = tokens[place - 1] if place else _NOTHING
        after = tokens[place + 1] if place + 1 < len(tokens) else _NOTHING
        unasked = found[0] == STATED or tokens[found[1]].means("whatif")
        if before.means("or") and not unasked:
            break
        if token.means("request") and place < 3 and not before.means("me"):
            found = OPEN, place
        elif token.means("wh"):
            # "when I shoot" only sets the scene.
            relative = token.means("if") and not token.means("aux") and not after.means("aux", "pause") and after.text
            if not relative and (opening or (unasked and not before.means("all", "someone"))):
                found = OPEN, place
        elif token.means("istrue") or (token.means("request") and opening):
            found = POLAR if token.means("istrue") else OPEN, place
        elif token.means("aux"):
            subject = after.means("subject") or (after.means(*_NOUNS) and not token.means("be", "have", "not"))
            inverted = subject and not before.means("subject", "wh") and unasked
            # "didn't follow suit, ..." and "was dealt 14 cards, ..." have only lost their subject.
            report = token.means("not", "past", "have") and after.means("verb") and not after.means("subject")
            if inverted or (
                opening
                and after.text
                and not report
                and (not token.means("have") or subject or after.means(*_NOUNS, "heart", "QS"))
            ):
                found = POLAR, place
        lead_in = token.means("and", "but", "tag", "strange") and found[0] == STATED
        opening = token.means("pause") or (opening and lead_in)
    return found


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


def _last_clause(tokens: Sequence[Token]) -> int:
    """Where the statement that is put to us starts: after the last pause, if enough follows it."""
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
    rest = tokens[start : _clause_end(tokens, start)]
    return not any(token.means("choose") for token in rest) and any(
        token.means("or") and not after.means("not", "more", "aux", "what", "over") and not rest[0].means("can")
        for token, after in zip(rest, rest[1:], strict=False)
    )

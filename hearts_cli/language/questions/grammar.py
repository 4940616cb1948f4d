"""Phrases to a query. Every phrase is accounted for by one form, or there is no query."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from hearts_cli.game.replay import Game
from hearts_cli.language.questions.guards import (
    ASKING,
    BOUNDS,
    COMPARING,
    PLACES,
    PREPOSITIONS,
    RELATIONS,
    has_bare_rank,
    is_against_itself,
    is_misread,
)
from hearts_cli.language.questions.parting import TAG_SUBJECTS, suppositions
from hearts_cli.language.questions.phrases import Phrase, auxiliary, clauses, concepts_in, readings
from hearts_cli.language.questions.query import Query, Someone, Subject, Supposition
from hearts_cli.language.questions.values import bound_of, card_of, place_of, whens_of
from hearts_cli.language.spelling import data
from hearts_cli.language.tokens import Token

_DENIALS = ("not", "nobody", "never", "no", "none", "yet", "moonless")
_LONGEST = 60


class Form(NamedTuple):
    """With `many`, it may have several numbers or cards."""

    kind: str
    needs: list[set[str]]
    takes: set[str]
    many: bool


@cache
def _forms() -> list[Form]:
    forms = []
    for form in data("questions")["forms"]:
        needs = [set(concepts_in(group.replace("|", " "))) for group in form["needs"].split()]
        forms.append(Form(form["kind"], needs, set(concepts_in(form["takes"])).union(*needs), form.get("many", False)))
    return forms


def query_of(tokens: Sequence[Token], game: Game) -> Query | None:
    """A denial makes a Yes or a No hard to take, so gets neither. But "Ann hasn't won, has she" is "has Ann won"."""
    tokens, tagged = _untagged([token for at, token in enumerate(tokens) if not _is_rhetorical(tokens, at)])
    for phrases in readings(tokens) if 0 < len(tokens) <= _LONGEST else ():
        for asked, supposed in suppositions(_with_speaker(phrases), game):
            if query := _query(asked, supposed, game):
                unfinished = tokens[-1].word in ("to", "by", "from", "on") and not auxiliary(tokens[0])
                # "Has Ann dodged the queen" is plain, though, and so is "is it true that she has not".
                if (
                    query.polar
                    and query.denied
                    and any(token.word in _DENIALS for token in tokens)
                    and not any(token.word == "true" for token in tokens)
                ):
                    return query._replace(polar=tagged, denied=False)
                return query._replace(polar=query.polar and not unfinished)
    return None


def loose_query(tokens: Sequence[Token], game: Game) -> Query | None:
    """A row of figures, a trick, a holding or a pile, among words that are not all understood.

    Its answer repeats what it was given, and has no verdict, but for figures followed by a plain "is that right".
    """
    phrases = [each for each in next(readings(tokens)) if each.concept != "filler"]
    marks = "".join({"number": "n", "and": ",", ",": ","}.get(each.concept, "x") for each in phrases)
    # Figures must stand in one row, as "3 of us have 4, 15 and 2" has three and not four.
    if marks.count("n") > 2 and not re.fullmatch("[x,]*[n,]+[x,]*", marks):
        return None
    weighty = set(concepts_in("WEIGHTY"))
    forms = [form for form in _forms() if form.many and form.kind != "reset" and "way" not in form.takes]
    for form in forms if len(tokens) <= _LONGEST else ():
        kept = [each for each in phrases if each.concept in form.takes | weighty]
        query = _query(kept, None, game)
        if query and query.kind == form.kind and not _is_doubtful(query, game):
            asked = {each.concept for each in clauses(phrases)[-1]}
            return query._replace(
                polar=query.polar and form.kind == "check" and asked <= {"valid", "sum", "tag"} and not query.denied
            )
    return None


def _is_doubtful(query: Query, game: Game) -> bool:
    """Whether the words left out may well hold a figure, a card or another question."""
    if query.kind == "check":
        return len(query.all("number")) < len(game.round().dealt_in) and not query.has("rest", "howmany", "what")
    if query.kind == "trick":
        return not query.has("trick", "led", "suitled", "who", "won")
    return query.kind == "worth" and (query.has("or") or has_bare_rank(query.phrases, (11, 12)))


def _is_rhetorical(tokens: Sequence[Token], at: int) -> bool:
    """'Isn't Ann winning' asks what 'is Ann winning' does."""
    opens = at == 1 or (at > 1 and tokens[at - 2].word == ",")
    return tokens[at].word == "not" and opens and auxiliary(tokens[at - 1])


def _untagged(tokens: list[Token]) -> tuple[list[Token], bool]:
    """Without a closing 'isn't he', and whether it had one."""
    while tokens and tokens[-1].word == ",":
        tokens.pop()
    start = len(tokens) - (3 if len(tokens) > 2 and tokens[-2].word == "not" else 2)
    if start < 2 or not auxiliary(tokens[start]) or tokens[-1].word not in TAG_SUBJECTS:
        return tokens, False
    tagged = tokens[start - 1].word == "," or any(token.word in _DENIALS for token in tokens)
    return (_untagged(tokens[:start])[0], True) if tagged else (tokens, False)


def _with_speaker(phrases: Sequence[Phrase]) -> list[Phrase]:
    """Once a speaker is named, 'I' is that player."""
    speaker = next((phrase for phrase in phrases if phrase.concept == "speaker"), None)
    return [
        Phrase("name", speaker.tokens) if speaker and each.concept == "me" else each
        for each in phrases
        if each is not speaker
    ]


def _query(said: Sequence[Phrase], supposed: Supposition | None, game: Game) -> Query | None:
    times = set(concepts_in("TIME"))
    # In "on hand 4" the preposition says nothing, and "right" is a tag only at the end.
    meant = _in_context([each for each in said if each.concept != "filler"], supposed, game)
    kept = [
        phrase
        for phrase, after in zip(meant, [*meant[1:], None], strict=False)
        if not (phrase.concept == "on" and after and after.concept in ("handno", "thishand", "nexthand", "afterthis"))
    ]
    phrases = [phrase for phrase in kept if phrase.concept not in ("and", ",", "or", "not", "tag")]
    concepts = [phrase.concept for phrase in phrases]
    marks = [phrase.concept for phrase in kept]
    if marks.count("not") > 1 or any(each.words == ["right"] and each.concept == "tag" for each in kept[:-1]):
        return None
    if supposed and {*concepts} <= {*concepts_in("UPSHOT")}:
        if any(each.words in (["game"], ["it"]) for each in said[-1:]):  # "Is that the game"
            return None
        concepts.append("total")
    if not (form := _form(concepts + ["or"] * ("or" in marks), len(game.roster.sides))):
        return None
    if is_misread(said, kept, form.kind, many=form.many, supposed=bool(supposed)):
        return None
    # "Is Ann winning, and by how much" still wants its yes.
    polar = not any(each.concept in (*ASKING, "or") and each.words[0] != "and" for each in kept)
    # "Do I have to pass" and "does the dealer pass" ask for the rule.
    if polar and (
        ("me" in concepts or {"deal", "pass"} <= {*concepts})
        if form.kind == "deal"
        else form.kind == "tally" and concepts[0] == "count"
    ):
        return None
    # In "is Ann the one everybody is beating" it is not Ann who beats.
    compared = list(takewhile(lambda concept: concept not in RELATIONS, concepts))
    if compared != concepts and "name" in compared and {"everyone", "anyone"} & {*compared} and polar:
        return None
    if "not" in marks and not polar and not ("who" in marks and form.kind in ("tally", "score")):
        return None
    if "or" in marks and "name" in concepts and sum(each in PLACES for each in concepts) > 1:
        # "Is Ann first or second" asks for her place.
        phrases = [each._replace(concept="rank") if each.concept in PLACES else each for each in phrases]
    players, others, place = _people(phrases, form.kind in COMPARING, game)
    if form.kind == "score" and "who" in concepts and len(players) == 1 and place and "gap" not in concepts:
        return None
    if is_against_itself(phrases, players, others):
        return None
    subject = next((each for each in Subject if each in concepts and each is not Subject.NAMED), Subject.UNSAID)
    moments = [phrase for phrase in phrases if phrase.concept in times - {*PREPOSITIONS}]
    preposition = "".join(each for each in PREPOSITIONS if each in concepts)
    if preposition and not moments and form.kind != "room" and not (form.kind == "deal" and "howmany" in concepts):
        return None
    return Query(
        kind=form.kind,
        phrases=tuple(kept if form.many else [*phrases, *(each for each in kept if each.concept == "or")]),
        polar=polar,
        denied="not" in marks,
        subject=Subject.NAMED if players and subject is not Subject.WHO else subject,
        players=players,
        others=others,
        relation=next((concept for concept in concepts if concept in RELATIONS), ""),
        place=place,
        bound=next((bound_of(phrase) for phrase in phrases if phrase.concept in BOUNDS), None),
        cards=tuple(card_of(phrase, game.rules) for phrase in phrases if phrase.concept in ("card", "onto")),
        whens=whens_of(moments[0], preposition, game) if moments else (),
        supposed=supposed,
    )


def _in_context(phrases: Sequence[Phrase], supposed: Supposition | None, game: Game) -> list[Phrase]:
    """Words whose meaning turns on the others or on the game, and a thing said twice: "shuffled and dealt"."""
    said = {each.concept for each in phrases}
    meanings = {"atend": "now"} if game.over else {}
    if (supposed or said & {*concepts_in("LEADING")}) and said.isdisjoint(
        ("card", "suit", "trick", "pass", "can", "must")
    ):
        meanings["led"] = "first"
    kept: list[Phrase] = []
    # One player's points may be taken "together", but two players' would have to be added.
    alone = "gap" in said or (
        len({each.name for each in phrases if each.name}) < 2 and not {"name", "everyone"} <= said
    )
    for phrase in (each for each in phrases if not (alone and each.concept == "together")):
        final = game.over and phrase.concept == "take" and phrase.words[1:] == ["up", "with"]
        concept = (
            "on" if final and said.isdisjoint(("card", "handno")) else meanings.get(phrase.concept, phrase.concept)
        )
        earlier = [each.concept for each in kept if each.concept not in ("and", ",", "did")][-1:]
        if concept in ("deal", "catch", "over") and earlier == [concept]:
            kept = [each for each in kept if each.concept not in ("and", ",") or each is not kept[-1]]
        else:
            kept.append(phrase._replace(concept=concept))
    return kept


def _form(concepts: list[str], sides: int) -> Form | None:
    """A form may also need what several phrases make up: `figures`, `cards`, a `table` of them, or a `pile`."""
    numbers, cards = concepts.count("number"), sum(map(concepts.count, ("card", "onto", "suitled")))
    made = {"table": cards > sides, "figures": numbers >= min(3, sides) and "or" not in concepts, "cards": cards > 1}
    made["pile"] = numbers + concepts.count("card") + concepts.count("suit") > 1 and concepts.count("howmany") < 2
    said = set(concepts)
    had = said | {name for name in made if made[name]}
    return next(
        (form for form in _forms() if said - {"or"} <= form.takes and all(had & each for each in form.needs)), None
    )


def _people(
    phrases: Sequence[Phrase], comparing: bool, game: Game
) -> tuple[tuple[Someone, ...], tuple[Someone, ...], int | None]:
    """Those asked about, those they are compared with, and a place that is claimed for them or asked about."""
    concepts = [phrase.concept for phrase in phrases]
    pivot: float = next(
        (at for at, concept in enumerate(concepts) if comparing and concept in RELATIONS), len(concepts)
    )
    places = [at for at, concept in enumerate(concepts) if concept in PLACES]
    if "bound" in concepts and "gap" in concepts and places and concepts.index("gap") < places[0]:
        pivot = concepts.index("gap")  # "Within 10 of the lead"
    # In "how far behind the leader" and "between first and last" a place stands for whoever is in it.
    claimed = next((at for at in places if at < pivot and len(places) == 1), None)
    people = {
        at: phrase.name or place_of(phrase)
        for at, phrase in enumerate(phrases)
        if at != claimed and (phrase.concept == "name" or at in places)
    }
    if "howmany" in concepts and people and min(people) > pivot:  # "How far ahead is Ann"
        pivot = min(people) + 0.5
    if game.rules.teams != "none" and "level" not in concepts:
        # "Ann and Cat" is their team, where it is joined so.
        for at in [
            at
            for at in people
            if people.get(at - 1) in game.roster.players and people[at] in game.roster.players and at != pivot + 0.5
        ]:
            if game.roster.team_of(game.roster.side_of(str(people[at]))) == game.roster.team_of(
                game.roster.side_of(str(people[at - 1]))
            ):
                people[at] = (
                    people[at - 1] if game.rules.teams == "pooled" or pivot < len(concepts) or places else people[at]
                )
    players = tuple(dict.fromkeys(each for at, each in people.items() if at < pivot))
    others = tuple(dict.fromkeys(each for at, each in people.items() if at > pivot))
    return players, others, None if claimed is None else place_of(phrases[claimed])

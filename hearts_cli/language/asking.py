"""A question to its answer: from the engine if the grammar can read it, and otherwise from the rulebook."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import pairwise, takewhile
from typing import NamedTuple

from hearts_cli.errors import HeartsError, quoted
from hearts_cli.game.changes import Amend
from hearts_cli.game.position import changed
from hearts_cli.game.replay import Game, replay
from hearts_cli.game.session import Session
from hearts_cli.language.answer import Answer, told
from hearts_cli.language.questions.grammar import loose_query, query_of
from hearts_cli.language.questions.guards import ASKING
from hearts_cli.language.questions.parting import opens_question
from hearts_cli.language.questions.phrases import (
    Phrase,
    auxiliary,
    clauses,
    concepts_in,
    question_tokens,
    readings,
    tokens_in,
)
from hearts_cli.language.questions.query import Finding, Query
from hearts_cli.language.questions.references import as_teams, followed_up, referring
from hearts_cli.language.tokens import Kind, Token, typed
from hearts_cli.prose import listed
from hearts_cli.rules.record import as_settings, differences, with_settings
from hearts_cli.rules.rulesets import find_ruleset
from hearts_cli.rules.table import numbered

# These bring their own cards or figures, so need no game in progress.
_SELF_CONTAINED = ("check", "totals", "trick", "holding", "suit", "worth", "season")
_NO_GAME = "No game is in progress. Start one with: hearts new NAME..."
_HOUSE_RULE = re.compile(r"(?i)(?:(?:if )?we (?:play|use|say)|our house rule is)(?: that)? (.+)")
_IF, _COMMA = Token(Kind.WORD, "if", "if"), Token(Kind.MARK, ",", ",", glued=True)


class Occasion(NamedTuple):
    """Unless `in_play`, the game only carries rules and seats. `season` answers a question about past games."""

    game: Game
    in_play: bool
    season: Callable[[str, Game], Finding | None]


def answer(text: str, occasion: Occasion, previous: str = "") -> Answer:
    """`previous` is the `asked` of the answer before, which a follow-up such as "and Mum?" varies."""
    players = occasion.game.roster.players
    tokens = question_tokens(text, players)
    if previous and (whole := followed_up(tokens, question_tokens(previous, players))):
        text, tokens = whole, question_tokens(whole, players)
    said = _after_a_statement(tokens, occasion) or _from_the_game(tokens, occasion) or _in_two_parts(tokens, occasion)
    return (said or _from_the_rules(text, tokens, occasion))._replace(asked=text)


def _after_a_statement(tokens: Sequence[Token], occasion: Occasion) -> Answer | None:
    """An instruction gets its command. A house rule, as in "we play to 50, is 52 out", holds for the question."""
    phrases, game = next(readings(tokens)), occasion.game
    parts = clauses(phrases)
    if not parts or _opens(phrases[0]) or (phrases[-1].concept == "tag" and len(parts) < 3):
        return None
    if not any(map(_asks, parts)) and not any(opens_question(phrases[at:]) for at in range(len(phrases))):
        from hearts_cli.language.reader import command_meant
        from hearts_cli.language.rulebook.topics import topic_named

        if topic_named(typed(tokens)):
            return _from_the_rules(typed(tokens), tokens, occasion)
        with suppress(HeartsError):
            # Bare figures are more likely meant to be checked.
            if any(each.kind is not Kind.NUMBER and each.word not in (",", "and") for each in tokens) and (
                command := command_meant(typed(tokens), game)
            ):
                return told([f"That would be: {command}", "Nothing was changed, as ask only answers."], ("command",))
        return None
    cut = next((at for at, each in enumerate(phrases) if at > 1 and each.concept in (",", "and")), 0)
    stated, rest = _HOUSE_RULE.fullmatch(typed(tokens_in(phrases[:cut]))), tokens_in(phrases[cut + 1 :])
    # "We play to 50, is that right here" asks about the rule itself.
    if not stated or not {"here", "rule"}.isdisjoint(token.word for token in rest):
        return None
    if len(cards := [each for each in tokens_in(phrases[:cut]) if each.card]) == 1:
        rest = [
            cards[0] if (before.word, each.word) == ("does", "it") else each
            for before, each in pairwise([_COMMA, *rest])
        ]
    if [each.word for each in rest if each.word != ","][-2:] == ["on", "it"]:
        rest = [
            *rest[: [each.word for each in rest].index("it")],
            *tokens_in([each for each in phrases[:cut] if each.concept == "firsttrick"]),
        ]
    if words := _settings(stated[0], game) or _settings(stated[1], game):
        return _under(words, typed(rest), occasion)
    if any(each.kind is Kind.NUMBER for each in tokens_in(phrases[:cut])):
        return None
    said = answer(typed(rest), occasion)
    return told(
        [f"I did not understand the rule {quoted(stated[1])}. By tonight's rules:", *_unjudged(said)], said.topics
    )._replace(answered=False)


def _settings(text: str, game: Game) -> list[str]:
    from hearts_cli.language.reader import SaidHand, read

    with suppress(HeartsError):
        said = read(text, game)
        if said and not isinstance(said, SaidHand) and [list(each[:2]) for each in said.commands] == [["rules", "set"]]:
            return list(takewhile(lambda word: word != "--from", said.commands[0][2:]))
    return []


def _unjudged(said: Answer) -> list[str]:
    lines = said.text.removeprefix(f"{(said.verdict or '').capitalize()}. ").split("\n")
    return [line for line in lines if not line.startswith("†")][:2]


def _under(words: Sequence[str], question: str, occasion: Occasion) -> Answer | None:
    game = occasion.game
    settings = [each for word in words for each in ([word] if "=" in word else as_settings(find_ruleset(word).table))]
    try:
        position = changed(
            game.position, Amend(game.hand_count, differences(with_settings(game.rules, settings), game.rules))
        )
    except HeartsError:
        return None
    said = answer(question, occasion._replace(game=game._replace(position=position)))
    if not said.answered or position.rules == game.rules:
        return said
    first, *lines = _unjudged(said)
    lines = [f"With {listed(words)}: {first}", *lines, f"To play so: hearts rules set {' '.join(words)}"]
    return told(lines, said.topics, said.verdict == "yes" if said.verdict else None)


def _from_the_game(tokens: Sequence[Token], occasion: Occasion) -> Answer | None:
    teamed = as_teams(tokens, occasion.game.roster)
    gists = (each for line in (tokens, teamed)[: 1 + (teamed != tokens)] for each in _gists(line, occasion))
    return next(filter(None, (_worked_out(each, occasion) for each in gists)), None)


def _gists(tokens: Sequence[Token], occasion: Occasion) -> Iterator[Sequence[Token]]:
    """The line, and then its question alone, if all else in it is idle, or is true, or can be supposed."""
    yield tokens
    parts = clauses(next(readings(tokens)))
    asking = [part for part in parts if _asks(part)] or parts[-1:]
    if not 1 < len(parts) < 6 or len(asking) > 1:
        return
    idle = concepts_in("IDLE")
    given = [part for part in parts if part is not asking[0] and any(each.concept not in idle for each in part)]
    unknown = [tokens_in(part) for part in given if not _is_true(part, occasion)]
    if len(unknown) < len(parts) - 1:
        yield [token for part in (*unknown, tokens_in(asking[0])) for token in (_COMMA, *part)][1:]
    if unknown and occasion.in_play:
        yield [_IF, *(token for part in unknown for token in (*part, _COMMA)), *tokens_in(asking[0])]


def _asks(clause: Sequence[Phrase]) -> bool:
    return _opens(clause[0]) or any(each.concept in ASKING for each in clause)


def _is_true(clause: Sequence[Phrase], occasion: Occasion) -> bool:
    """'Tom took the queen' may be on the sheet already, but 'Tom takes the queen' is not."""
    concepts = {each.concept for each in clause}
    if "name" not in concepts or (concepts & {"take", "moon"} and not concepts & {"did", "done"}):
        return False
    said = _worked_out(tokens_in(clause), occasion)
    return said is not None and said.verdict == "yes"


def _worked_out(tokens: Sequence[Token], occasion: Occasion) -> Answer | None:
    game = occasion.game
    try:
        if not (query := query_of(tokens, game)):
            return None
        if not occasion.in_play and query.kind not in _SELF_CONTAINED:
            # With no game, "which way do we pass" and "who wins" are about the rules.
            needs_game = query.kind in ("score", "tally", "stakes") and (
                query.has(*concepts_in("STANDING"))
                or (query.has("who") and query.has("first", "last") and not query.has("did"))
                or (query.has("anyone") and query.has("has", "did"))
            )
            return Answer(False, _NO_GAME) if needs_game else None
        found = occasion.season(typed(tokens), game) if query.kind == "season" else _finding(query, game)
    except HeartsError as error:
        return Answer(False, error.message) if occasion.in_play else None
    so = found.so != query.denied if found and found.so is not None and query.polar else None
    return found and told(found.lines, (query.kind,), so, game.roster.players)._replace(about=found.about)


def _finding(query: Query, game: Game) -> Finding:
    from hearts_cli.language.questions.answering import finding

    return finding(query, game)


def _in_two_parts(tokens: Sequence[Token], occasion: Occasion) -> Answer | None:
    """Two questions in a line."""
    phrases = next(readings(tokens))
    if not any(_asks(part) or part[0].concept == "scores" for part in clauses(phrases)[:1]):
        return None
    cuts = [at for at in range(1, len(phrases) - 1) if phrases[at].concept in ("and", ",")]
    varied = [at for at in cuts[-1:] if [each.concept for each in phrases[at + 1 :] if each.concept != ","] == ["name"]]
    for at in [at for at in cuts if _opens(phrases[at + 1])][:2] or varied:
        first, second = tokens_in(phrases[:at]), tokens_in(phrases[at + 1 :])
        said = _from_the_game(first, occasion)
        if whole := at in varied and followed_up(second, first):
            second = question_tokens(whole, occasion.game.roster.players)
        second = referring(second, first, said.about if said else "")
        halves = [said, _from_the_game(second, occasion)]
        if not all(halves) and phrases[at].concept != "and":
            continue
        both = [
            said or _from_the_rules(typed(half), half, occasion)
            for said, half in zip(halves, (first, second), strict=True)
        ]
        if both[0] == both[1]:
            return both[0]
        if any(halves) or all(said.answered for said in both):
            lines = [line for said in both for line in said.text.split("\n")[: 3 if all(halves) else 2]]
            topics = tuple(topic for said in both for topic in said.topics)
            joined = told([line for line in dict.fromkeys(lines) if line[0] != "†"], topics)
            return joined._replace(answered=all(said.answered for said in both))
    return None


def _opens(phrase: Phrase) -> bool:
    return phrase.concept in ASKING or auxiliary(phrase.tokens[0])


def _from_the_rules(text: str, tokens: Sequence[Token], occasion: Occasion) -> Answer:
    """The classifier never says how the game stands: a question on that which the grammar cannot read is refused."""
    from hearts_cli.language.rulebook.border import hints_of
    from hearts_cli.language.rulebook.decision import rules_answer
    from hearts_cli.language.rulebook.scene import at_named_table, scene_of, with_roles

    phrases = next(readings(tokens))
    scene = scene_of(text, occasion.game, occasion.in_play)
    hints = hints_of(phrases, occasion.in_play)
    said = rules_answer(text, scene, hints)
    if not (said and said.verdict):
        # Cards and figures are worked out under the rules and at the table that the question names.
        with suppress(HeartsError):
            table = at_named_table(with_roles(scene)) if not hints.figures else scene
            game = replay(Session(numbered(table.people), table.rules)) if table.label else occasion.game
            if (query := loose_query(tokens, game)) and (
                query.kind != "worth" or not said or said.topics[:1] in ((), ("card_values",), ("reset",))
            ):
                (first, *lines), so, _ = _finding(query, game)
                first = f"{table.label}: {first}" if table.label else first
                return told([first, *lines], (query.kind,), so if query.polar else None)
    if said and (said.answered or not said.topics):
        return said
    if said := _past_an_aside(phrases, occasion) or said:
        return said
    if not occasion.in_play:
        return Answer(False, _NO_GAME)
    strange = [each for each in phrases if each.concept == "strange"]
    words = listed([*dict.fromkeys(quoted(typed(each.tokens)) for each in strange)][:5])
    problem = f"I did not understand {words}." if strange else "I know the words, but not what they ask together."
    one, other, *_ = dict.fromkeys([*(token.name for token in tokens if token.name), *occasion.game.roster.players])
    tries = f"Try: what is {one} on; is {one} ahead of {other}; what if {one} takes the queen."
    return told([problem, tries], (), None, occasion.game.roster.players)._replace(answered=False)


def _past_an_aside(phrases: Sequence[Phrase], occasion: Occasion) -> Answer | None:
    """'Sorry, lost track over the pizza, whose deal is it'. There is no verdict, as the aside may have mattered."""
    parts = clauses(phrases)
    asked = next((part for part in reversed(parts) if _asks(part)), None)
    aside = [each for part in parts if part is not asked for each in part]
    if not (occasion.in_play and asked and aside) or {each.concept for each in aside} & {*concepts_in("ALTERING")}:
        return None
    if not (said := _worked_out(tokens_in(asked), occasion)) or not said.answered:
        return None
    return told([*_unjudged(said), f"I passed over {quoted(typed(tokens_in(aside)))}."], said.topics)

"""A query to what answers it, in the game as it is or as it would have been."""

from collections.abc import Callable

from hearts_cli.errors import Impossible
from hearts_cli.game.amending import amended
from hearts_cli.game.replay import Game, replay
from hearts_cli.language.questions import cards, claims, counts, deals, ending, scores
from hearts_cli.language.questions.phrases import Phrase
from hearts_cli.language.questions.query import Finding, Query, When
from hearts_cli.language.questions.supposing import what_if
from hearts_cli.language.questions.values import card_of
from hearts_cli.queries.standing import position_after
from hearts_cli.rules.record import with_settings

_ANSWERS: dict[str, Callable[[Query, Game, When | None], Finding]] = {
    "score": scores.score,
    "extreme": scores.extreme,
    "average": scores.average,
    "why": scores.why,
    "tally": counts.tally,
    "over": ending.over,
    "winner": ending.winner,
    "could_end": ending.could_it_end,
    "room": ending.how_near,
    "reset": ending.resets,
    "odds": ending.chances,
    "stakes": ending.stakes,
    "deal": deals.deal,
    "count": deals.count,
    "seats": deals.seats,
    "trick": cards.trick,
    "holding": cards.holding,
    "suit": cards.suit,
    "worth": cards.worth,
    "check": cards.check,
    "totals": cards.totals,
}


def finding(query: Query, game: Game) -> Finding:
    """Where a time may be read two ways, both are told. But the next deal is the one that status calls so."""
    label = ""
    if query.has("norule"):
        label, game = _without_rule(query.all("norule")[0], game)
    if query.has("nomoon"):
        plain = tuple(row for row in game.rows if row.verdict.shooter is None)
        label, game = "Moons aside: ", game._replace(log=plain)
    if query.kind == "tally" and query.has("card", "suit"):
        game = _by_partner(query, game)
    if query.kind == "tally" and query.cards[1:]:
        each = [finding(query._replace(cards=(card,), relation=""), game) for card in query.cards]
        so = None if query.relation or query.bound or len(query.players) != 1 else claims.every(f.so for f in each)
        return Finding([line for found in each for line in found.lines], so)
    if query.supposed:
        found = [what_if(query, game, query.supposed)]
    else:
        found = [_ANSWERS[query.kind](query, game, when) for when in query.whens or [None]]
    if query.has("change") and found[0].so and (query.supposed or query.whens):
        # Nobody overtakes who was ahead already.
        before = (
            game.position
            if query.supposed
            else position_after(game, max(query.whens[0].after - 1, game.session.played))
        )
        found += [Finding([], not scores.standing(query, before).so)]
    (first, *lines), so, about = claims.together(found)
    return Finding([label + first, *lines], found[0].so if query.kind == "deal" else so, about)


def _by_partner(query: Query, game: Game) -> Game:
    """Where every partner's own pile was entered, each has their own cards."""
    named = query.all("name")
    if game.rules.teams != "pooled" or len({each.name for each in named}) != 1 or " and " in named[0].tokens[0].text:
        return game
    if all({*dict(row.hand.took)} >= {*row.round.dealt_in} for row in game.rows):
        apart = replay(amended(game.session, lambda rules: with_settings(rules, ["teams=individual"])))
        return game if apart.problems or apart.unscored else apart
    return game


def _without_rule(phrase: Phrase, game: Game) -> tuple[str, Game]:
    """The whole game scored again, with a card worth nothing or with no reset."""
    if any(token.card or token.number for token in phrase.tokens):
        card = card_of(phrase, game.rules)
        label, settings = f"With the {card} worth nothing", [f"values.{card.code}=0"]
    else:
        label, settings = "With no reset", [f"reset.{total}=none" for total in game.rules.reset]
    other = replay(amended(game.session, lambda rules: with_settings(rules, settings)))
    if other.problems:
        raise Impossible(f"What was recorded for hand {other.problems[0].hand} does not say how it would score then.")
    early = f", the game ends after hand {other.hand_count}" if other.unscored else ""
    return f"{label}{early}: ", other

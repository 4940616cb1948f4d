"""The deal and the pass of any hand, the count of hands, and who sits where."""

from collections.abc import Sequence

from hearts_cli.game.position import Round
from hearts_cli.game.replay import Game
from hearts_cli.language.questions import claims
from hearts_cli.language.questions.query import Finding, Query, When
from hearts_cli.prose import counted, listed
from hearts_cli.words.game import deal_sentence, over_sentence, who_passes

# No deal or pass of a cycle is further off than this.
_HORIZON = 200


def _way(query: Query) -> str | None:
    for phrase in query.all("left", "right", "across", "hold"):
        return next((kind for kind in ("scatter", "mix") if kind in phrase.words), phrase.concept)
    return None


def _givers(query: Query) -> tuple[str, str] | None:
    """Who is said to pass to whom."""
    people = query.all("name", "theirs", "toname", "fromname")
    names, marked = [*dict.fromkeys(each.name for each in people)], query.all("fromname", "toname")
    if len(names) != 2 or len(marked) > 1:
        return None
    if marked:
        other = names[names[0] == marked[0].name]
        return (
            (marked[0].name, other)
            if marked[0].concept == "fromname"
            else None
            if query.has("take")
            else (other, marked[0].name)
        )
    theirs = query.all("theirs")
    if len(theirs) == 1 and query.has("take"):
        return theirs[0].name, names[names[0] == theirs[0].name]
    return None


def _conditions(query: Query, dealt: Round) -> list[bool | None]:
    """Whether the hand is as the question has it, in each thing that it says."""
    truths: list[bool | None] = []
    if query.has("deal", "sitout") and query.names:
        truths.append(
            claims.every(name in (dealt.out if query.has("sitout") else [dealt.dealer]) for name in query.names)
        )
    unsettled = dealt.passed == "call" or " " in dealt.passed
    if way := _way(query):
        truths.append(None if unsettled and way != "hold" else dealt.passed == way)
    if pair := _givers(query):
        truths.append(None if dealt.passed in ("call", "mix") else pair[1] in dealt.receivers.get(pair[0], ()))
    return truths


def _searched(query: Query, game: Game) -> Sequence[Round]:
    """The hands to come or, if the question looks back, those played, latest first."""
    if query.has("did", "done", "sofar"):
        return [row.round for row in reversed(game.rows)]
    return [game.position.round(ahead) for ahead in range(_HORIZON)]


def deal(query: Query, game: Game, when: When | None) -> Finding:
    if game.over and not when and not query.has("did", "done"):
        return Finding([over_sentence(game.position)])
    dealt, dealers = game.round(), [phrase.name for phrase in query.all("aftername")]
    asks_which = (
        (query.has("when", "howmany", "times", "before") and not when)
        or query.has("when", "times")
        or (query.has("who") and _way(query) and query.has("deal"))
        or (query.has("what") and query.has("hand") and not query.has("thishand", "handno"))
    )
    asks_which = asks_which or (query.has("sofar") and query.has("did", "done"))
    if when and not (asks_which and query.has("nexthand", "lasthand")):
        number = when.after + 1 if when.point and query.has("after") else when.after if when.point else when.hands[0]
        if when.hands[1:] and not when.point:
            return Finding([line for number in when.hands[:6] for line in _told(query, game, game.round(number))[:1]])
        dealt = game.round(number)
    elif dealers:
        dealt = next(each for each in _searched(query._replace(phrases=()), game) if each.dealer == dealers[0])
        dealt = game.round(dealt.number + 1)
    elif query.has("did", "done") and game.rows:
        dealt = game.rows[-1].round
    if asks_which and _conditions(query, dealt) and (not when or query.has("nexthand", "lasthand")):
        found = [each for each in _searched(query, game) if claims.every(_conditions(query, each))]
        if not found:
            past = query.has("did", "done", "sofar")
            never = "That has not happened in this game." if past else "That never comes up under these rules."
            return Finding([never], False if not game.session.played else None)
        if query.has("did", "done", "sofar"):
            return Finding(
                [f"In {counted(len(found), 'hand')}: {listed(each.number for each in found[:8][::-1])}."], True
            )
        shown = found[: 1 + (found[0].number == game.hand_count + 1)]
        away = [f"{deal_sentence(each)} That is {_how_far(each, game)}." for each in shown]
        return Finding([*away, *_told(query, game, found[0])[1:]])
    truths = _conditions(query, dealt)
    plain = not query.has(
        "deal", "sitout", "toname", "fromname", "theirs", "direction", "take", "mycards"
    ) and query.has("pass")
    so = truths[0] if len(truths) == 1 else claims.every(truths) if when else None
    if not truths and plain and len(query.names) < 2 and not query.has("when"):
        so = dealt.passed != "hold"
    if query.has("sitout") and not truths:
        so = None if query.has("deal") else bool(dealt.out)
    unused = len({each.name for each in query.all("name", "theirs", "toname", "fromname")}) > 1 and not _givers(query)
    return Finding(_told(query, game, dealt), None if unused or query.has("me") or asks_which else so)


def _how_far(dealt: Round, game: Game) -> str:
    ahead = dealt.number - game.hand_count - 1
    return f"{counted(ahead, 'hand')} after this one" if ahead else "this hand"


def _told(query: Query, game: Game, dealt: Round) -> list[str]:
    said = deal_sentence(dealt)
    if dealt.number <= game.hand_count:
        said = said.replace(" deals hand ", " dealt hand ", 1)
    lines = [said, *(["Nobody sits out."] if query.has("sitout") and not dealt.out else [])]
    if (query.has("deal", "sitout") and not query.has("pass")) or not dealt.receivers:
        return lines
    for name in [phrase.name for phrase in query.all("name", "theirs", "toname", "fromname")][:1]:
        givers = [giver for giver, to in dealt.receivers.items() if name in to]
        lines += (
            [f"{name} passes to {listed(dealt.receivers[name])}, and gets cards from {listed(givers)}."]
            if givers
            else []
        )
    return lines + (
        [f"{'; '.join(who_passes(dealt))}."] if query.has("who", "everyone", "me") and not lines[1:] else []
    )


def count(query: Query, game: Game, when: When | None) -> Finding:
    played = game.hand_count
    after = "the game is over" if game.over else f"hand {played + 1} is next"
    so = query.bound and claims.within(played, played, query.bound) if query.has("hands", "hand") else None
    if query.has("handno") and when and not game.over and (not query.has("sofar") or when.hands[0] > played):
        so = when.hands[0] == played + 1
    return Finding([f"{counted(played, 'hand')} played; {after}."], so)


def seats(query: Query, game: Game, _: When | None) -> Finding:
    players, size = game.roster.players, len(game.roster.players)
    steps = {"leftof": [1], "left": [1], "aftername": [1], "rightof": [-1], "right": [-1], "beside": [1, -1]}
    steps |= dict.fromkeys(("opposite", "across", "partner"), [size // 2] * (1 - size % 2))
    named, ways = query.all("name", "aftername"), query.all(*steps)
    if query.has("partner") and game.rules.teams == "none":
        return Finding(["Everyone plays for themselves."], False)
    if not named or len(ways) != 1:
        teams = (
            [f"Partners: {', '.join(map(game.roster.team_name, game.roster.teams))}."]
            if game.rules.teams != "none"
            else []
        )
        return Finding([f"{size} players, clockwise: {listed(players)}.", *teams])
    # In "is Mum on Tom's left" and "is Mum left of Tom" the last name is the one counted from.
    # In "is Ann's partner Bob or Cat" it is the one that is no choice.
    chosen = [
        each for each in named if query.has("or") and query.phrases.index(ways[0]) - query.phrases.index(each) == 1
    ]
    named = chosen or named
    seat = players.index(named[-1].name)
    there = [players[(seat + step) % size] for step in steps[ways[0].concept]]
    where = {(1,): "on {}'s left", (-1,): "on {}'s right", (1, -1): "beside {}"}.get(
        tuple(steps[ways[0].concept]), "opposite {}"
    )
    line = f"{listed(there) or 'Nobody'} {'sit' if there[1:] else 'sits'} {where.format(named[-1].name)}."
    return Finding(
        [line], named[0].name in there if len(named) == 2 and ways[0].concept not in ("left", "right") else None
    )

"""The hand that a question means: who deals it, and which way it passes."""

from collections.abc import Callable, Collection, Iterator
from itertools import count, pairwise

from hearts_cli.answers.polarity import Status
from hearts_cli.answers.scene import Scene
from hearts_cli.errors import MAX_HANDS
from hearts_cli.game.position import Round
from hearts_cli.prose import counted, listed
from hearts_cli.rules.passing import cycle, receivers
from hearts_cli.words.game import deal_sentence, over_sentence, who_passes

_PASSES = ("hold", "scatter", "mix", "call", "across", "left2", "right2", "left", "right")


# "Who deals the across hand" names a hand by its pass.
_HAND_OF = {
    kind: (
        f"{kind} who deal|dealer !or",
        f"on|reach.{kind} who",
        f"name>{kind}.hand !now",
        f"{kind}.hand who|name !be.{kind} !now",
    )
    for kind in _PASSES
}


def hand_named(scene: Scene) -> int | None:
    token = scene.question.first("handno")
    return token.number if token and token.number and 0 < token.number <= MAX_HANDS else None


def _next_pass(scene: Scene, kind: str) -> Round:
    """The next hand that passes this way, which must be in the cycle."""
    return next(each for each in map(scene.game.round, count(scene.game.hand_count + 1)) if each.passed == kind)


def _coming(scene: Scene) -> Iterator[Round]:
    """The next hands, until everyone has dealt."""
    return (scene.game.round(scene.game.hand_count + ahead) for ahead in range(1, scene.size + 1))


def _round(scene: Scene) -> Round:
    """The hand that is meant: by its number, its pass or its dealer, the last, or the one about to be played."""
    question, played = scene.question, scene.game.hand_count
    if number := hand_named(scene):
        return scene.game.round(number)
    if played and question.fits("deal|dealer.first", "first.dealer", "start dealer past"):
        return scene.game.round(1)
    if played and question.fits("lasthand", "*past !*now", "who.deal.last"):
        return scene.game.round(played)
    kinds = [kind for kind in _PASSES if kind in cycle(scene.rules, scene.size) and question.fits(*_HAND_OF[kind])]
    if kinds:
        return _next_pass(scene, kinds[0])
    theirs = next((each for each in _coming(scene) if each.dealer in scene.names), None)
    if theirs and question.fits("after.name", "once.name.have|hand"):
        return scene.game.round(theirs.number + 1)
    if theirs and question.fits("name.deal hold|across|left|right|pass !who"):
        return theirs
    return scene.game.round(played + 1 + question.fits("afterthis", "once.now~end"))


def _rounds(scene: Scene) -> list[Round]:
    """Between hands, 'next' may be the hand about to be dealt or the one after it."""
    dealt = _round(scene)
    twofold = scene.in_play and scene.question.has("next") and dealt.number == scene.game.hand_count + 1
    return [dealt, scene.game.round(dealt.number + 1)] if twofold else [dealt]


def _in_the_hand(scene: Scene, so: Callable[[Round], bool]) -> bool | None:
    """None if it is so only in the later of two hands that may be meant."""
    first, *later = map(so, _rounds(scene))
    return None if any(later) and not first else first


def _hand_after(scene: Scene) -> str:
    said = [f"{deal_sentence(each)} {_passers(scene, each)}" for each in _rounds(scene)[1:]]
    return f"After that, {said[0]}" if said else ""


def _this_deal(scene: Scene) -> str:
    dealt, game = _round(scene), scene.game
    said = deal_sentence(dealt)
    if not scene.in_play:
        return f"Hand {dealt.number}: {said.split('. ', 1)[-1]}" if hand_named(scene) else ""
    if dealt.number <= game.hand_count:
        return said.replace(" deals hand ", " dealt hand ", 1)
    return f"{over_sentence(game.position)} Had it gone on: {said}" if game.over else said


def _who_passes(scene: Scene) -> str:
    dealt = _round(scene)
    everyone = who_passes(dealt) if scene.in_play and receivers(dealt.passed, dealt.roster.players) else ()
    return _passers(scene, dealt) or (f"{', '.join(everyone)}." if everyone else "")


def _passers(scene: Scene, dealt: Round) -> str:
    to = receivers(dealt.passed, dealt.roster.players)
    if not scene.names or scene.names[0] not in to:
        return ""
    name = scene.names[0]
    givers = [giver for giver, takers in to.items() if name in takers]
    return f"{name} passes to {listed(to[name])}, and gets cards from {listed(givers)}."


def _kind_asked(scene: Scene) -> str | None:
    given = (kind for kind in _PASSES if scene.question.has(f"given_{kind}"))
    named = (kind for has in (scene.question.asks, scene.question.has) for kind in _PASSES if has(kind))
    return next(given, None) or next(named, None)


def _pass_is(scene: Scene) -> bool | None:
    """Whether the hand that is meant passes that way or, with no hand meant, whether any does."""
    question, kind = scene.question, _kind_asked(scene)
    passes = cycle(scene.rules, scene.size)
    if question.has("given_always"):
        return set(passes) == {kind} if kind else "hold" not in passes

    def among(kinds: Collection[str]) -> bool:
        return kind in kinds if kind else set(kinds) != {"hold"}

    if question.has("given_ever"):
        return among(passes)
    if hand_named(scene) or (scene.in_play and not question.fits("*ever", "*there !*now !*given_hold")):
        return _in_the_hand(scene, lambda dealt: among([dealt.passed]))
    return among(passes[:1] if question.asks("first", "start") else passes)


def _follows_in_cycle(scene: Scene) -> bool | None:
    """'Does the hold come after across?' and 'after across, is it the hold?'"""
    tokens = scene.question.tokens
    named = {
        kind: at for at, token in reversed([*enumerate(tokens)]) for kind in _PASSES if token.means(kind, f"{kind}word")
    }
    kinds = sorted(named, key=named.__getitem__)[:2]
    if len(kinds) != 2:
        return None
    passes = cycle(scene.rules, scene.size)
    turned = any(token.means("after") for token in tokens[named[kinds[0]] : named[kinds[1]]])
    earlier, later = kinds[::-1] if turned else kinds
    return (earlier, later) in pairwise((*passes, passes[0]))


def _passes_to(scene: Scene) -> bool | None:
    if len(scene.names) != 2:
        return None
    back = scene.question.fits("from.name", "name.get|take !to.name", "name~take")
    giver, taker = scene.names[::-1] if back else scene.names
    return _in_the_hand(scene, lambda dealt: taker in receivers(dealt.passed, dealt.roster.players).get(giver, ()))


def _deals(scene: Scene) -> bool | None:
    return _in_the_hand(scene, lambda dealt: dealt.dealer == scene.names[0]) if scene.names else None


def _next_hold(scene: Scene) -> str:
    passes = cycle(scene.rules, scene.size)
    kind = _kind_asked(scene) or "hold"
    if kind not in passes:
        return f"There is no {kind} hand in this game."
    if len(set(passes)) == 1:
        return ""
    now, number = scene.game.hand_count + 1, _next_pass(scene, kind).number
    if not scene.in_play:
        return f"The first {kind} is hand {number}, and the cycle is {counted(len(passes), 'hand')} long."
    wait = "this one" if number == now else f"{counted(number - now, 'hand')} after this one"
    return f"The next {kind} is hand {number}, {wait}."


def _next_deal(scene: Scene) -> str:
    theirs = (each for each in _coming(scene) if each.dealer in scene.names)
    return " ".join(f"{each.dealer} next deals hand {each.number}." for each in theirs)


FACTS: dict[str, Callable[[Scene], bool | int | Status | None]] = {
    "follows_in_cycle": _follows_in_cycle,
    "pass_is": _pass_is,
    "passes_to": _passes_to,
    "deals": _deals,
}


PHRASES: dict[str, Callable[[Scene], object]] = {
    "this_deal": _this_deal,
    "hand_after": _hand_after,
    "who_passes": _who_passes,
    "next_hold": _next_hold,
    "next_deal": _next_deal,
}

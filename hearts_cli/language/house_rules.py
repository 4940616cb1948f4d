"""A house rule as it was said, to the settings that it stands for."""

from collections.abc import Sequence

from hearts_cli.cards import codes
from hearts_cli.game.replay import Game
from hearts_cli.language.orders import Order
from hearts_cli.language.phrases import as_typed
from hearts_cli.rules.passing import cycle
from hearts_cli.rules.record import Rules, with_settings


def passes(order: Order) -> list[str]:
    return [term.roles[1] for term in order.having("way")]


def settings(found: Sequence[Order], game: Game) -> list[str]:
    """Each rule is read in the light of those said before it, and replaces what they said of the same option."""
    rules, words = game.rules, {}
    for order in found:
        for word in _settings(order, rules, game.position.size):
            rules = with_settings(rules, [word] if "=" in word else ())
            words[word.partition("=")[0]] = word
    # "Takes 26 off" names what a moon is worth anyway, which must go on following the cards.
    return [word for word in words.values() if word != f"moon_value={game.scale.moon}" or "moon" not in words]


def _settings(order: Order, rules: Rules, size: int) -> list[str]:
    """The order's meaning, with each {field} filled in from what was said."""
    numbers = [term.number for term in order.having("number")] or [0]
    cards = codes(card for term in order.having("card") if (card := term.tokens[0].card))
    denied, usual, ways = bool(order.having("not")), cycle(rules, size), passes(order)
    fields = {
        "yes": str(not denied).lower(),
        "no": str(denied).lower(),
        "n": numbers[0],
        "minus": -abs(numbers[0]),
        "plus": abs(numbers[0]),
        "low": min(numbers),
        "high": max(numbers),
        "half": numbers[0] // 2,
        "numbers": ",".join(map(str, numbers)),
        "range": ",".join(map(str, range(min(numbers), min(max(numbers), 11) + 1))),
        "cents": round(100 * float(as_typed(order.having("decimal")) or numbers[0])),
        "cards": ",".join(cards),
        "size": numbers[0] or size,
        "passes": ",".join(ways),
        "without": ",".join(kind for kind in usual if kind not in ways) or "hold",
        "with": ",".join([*usual, *(kind for kind in ways if kind not in usual)]),
        "instead": ",".join(ways[0] if kind == ways[-1] else kind for kind in usual) if ways else "",
        "ruleset": ",".join(term.roles[-1] for term in order.having("ruleset")),
    }
    each_card = cards if "{card}" in order.meaning else [""]
    return [word for card in each_card for word in order.meaning.format(card=card, **fields).split()]

"""The rules record. Each option is declared here, once; checks, docs and completion follow from it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from hearts_cli.cards import DECK, HEARTS, Card, parse_cards
from hearts_cli.errors import MAX_HANDS, MAX_SCORE, HeartsError, Unreadable, quoted, suggestion
from hearts_cli.rules import kinds
from hearts_cli.rules.kinds import FLAG, Kind, number, one_of, word_or_number
from hearts_cli.rules.moon import Moon
from hearts_cli.textfile import parse_toml

T = TypeVar("T")
TABLE, SCORING, PASSING, PLAY = GROUPS = ("Table", "Scoring", "Passing", "Play")


class Option(NamedTuple):
    name: str
    group: str
    kind: Kind
    meaning: str


def _option(default: T, group: str, kind: Kind, meaning: str) -> T:
    return field(default_factory=lambda: default, metadata={"about": (group, kind, meaning)})


_REMOVE = {3: parse_cards("2D"), 5: parse_cards("2C 2D"), 6: parse_cards("2C 3C 2D 2S")}
_KITTY_TO = one_of("first_point", "first_heart", "first_trick", "last_trick")
_FIRST_TRICK = one_of("open", "no_penalty", "no_scoring", "no_hearts")


@dataclass(frozen=True)
class Rules:
    """A new option's default must be today's behaviour: stored games are layered over the defaults."""

    table_sizes: tuple[int, ...] = _option((3, 4, 5, 6), TABLE, kinds.SIZES, "how many may play")
    decks: int = _option(1, TABLE, number(1, 2), "with two, identical cards in a trick cancel")
    remove: Mapping[int, tuple[Card, ...]] = _option(
        _REMOVE, TABLE, kinds.REMOVE, "cards left out of every deck to make the deal even"
    )
    kitty: bool = _option(False, TABLE, FLAG, "the odd cards go face down and none is removed")
    kitty_to: str = _option("first_point", TABLE, _KITTY_TO, "who gets the kitty")
    kitty_exchange: bool = _option(False, TABLE, FLAG, "the kitty's taker picks it up and discards")
    teams: str = _option("none", TABLE, one_of("none", "pooled", "individual"), "partners, sitting opposite")
    sit_out: str = _option("none", TABLE, one_of("none", "dealer"), "who takes no cards in each hand")
    sit_out_points: int | None = _option(0, TABLE, word_or_number("average"), "what someone who misses a hand scores")

    values: Mapping[str, int] = _option({"hearts": 1, "QS": 13}, SCORING, kinds.VALUES, "points per card; 0 clears one")
    doubler: Card | None = _option(None, SCORING, kinds.CARD, "the card that doubles its taker's score")
    chargeable: tuple[Card, ...] = _option((), SCORING, kinds.CARDS, "cards that may be charged")
    moon: Moon = _option(Moon.ADD, SCORING, one_of(*Moon), "what taking every penalty card does")
    moon_value: int | None = _option(None, SCORING, word_or_number("total", 1), "what a moon is worth")
    moon_needs_bonus: bool = _option(False, SCORING, FLAG, "the shooter needs the bonus cards too")
    moon_voids_bonus: bool = _option(False, SCORING, FLAG, "bonus cards score nothing in a moon hand")
    moon_hits_partner: bool = _option(True, SCORING, FLAG, "an individual partner gets the moon's points")
    sun: bool = _option(False, SCORING, FLAG, "every trick counts twice the moon")
    sun_value: int | None = _option(None, SCORING, word_or_number("double", 1), "what a sun is worth")
    no_tricks: int = _option(0, SCORING, number(-MAX_SCORE), "points for taking no trick")
    no_tricks_in_moon: bool = _option(False, SCORING, FLAG, "those are paid in a moon hand too")
    floor: int | None = _option(None, SCORING, word_or_number("none"), "the lowest that a total may fall")
    stake: int = _option(0, SCORING, number(0), "cents (or pence) a point, settled at the end")
    reset: Mapping[int, int] = _option({}, SCORING, kinds.RESET, "exact totals that fall back")
    target: int = _option(100, SCORING, number(1), "the total that ends the game")
    end: str = _option("reach", SCORING, one_of("reach", "exceed"), "whether hitting the target is enough")
    hands: int = _option(0, SCORING, number(0, MAX_HANDS), "above 0, the game is this many hands")
    tie: str = _option("play_on", SCORING, one_of("play_on", "shared"), "what a tie for lowest means")

    pass_cycle: tuple[str, ...] | None = _option(None, PASSING, kinds.CYCLE, "the passes, hand by hand")
    pass_count: int = _option(3, PASSING, number(1, 34), "how many cards are passed")
    pass_optional: bool = _option(False, PASSING, FLAG, "a player may send on the cards received, unseen")
    mix_kitty: bool = _option(False, PASSING, FLAG, "the kitty is shuffled into a mix")
    unpassable: tuple[Card, ...] = _option((), PASSING, kinds.CARDS, "cards that may not be passed")

    lead: str = _option("lowest_club", PLAY, one_of("lowest_club", "any_club", "dealer_left"), "how a hand opens")
    first_trick: str = _option("open", PLAY, _FIRST_TRICK, "what the first trick bars")
    must_break: bool = _option(True, PLAY, FLAG, "no heart may be led until one is played")
    queen_breaks: bool = _option(False, PLAY, FLAG, "the queen of spades breaks hearts too")
    queen_needs_break: bool = _option(False, PLAY, FLAG, "the queen may not be led until hearts are broken")
    hearts_over_queen: bool = _option(False, PLAY, FLAG, "holding only hearts and the queen, a heart may be led")
    forced_queen: bool = _option(False, PLAY, FLAG, "the queen of spades must be played once safe")
    nines: bool = _option(False, PLAY, FLAG, "a nine of the suit led sends the trick round again")

    @cached_property
    def points(self) -> Mapping[Card, int]:
        """Every card's value before charges."""
        hearts = self.values["hearts"]
        return {card: self.values.get(card.code, hearts if card.suit == HEARTS else 0) for card in DECK}

    @cached_property
    def _hash(self) -> int:
        return hash((tuple(self.points.values()), self.moon, self.teams, self.target, self.lead))

    def __hash__(self) -> int:
        return self._hash


STANDARD = Rules()
OPTIONS = {each.name: Option(each.name, *each.metadata["about"]) for each in fields(Rules)}


def layered(rules: Rules, table: Mapping[str, Any]) -> Rules:
    """The rules with a `[rules]` table laid over them. Every bad option is named, a line each."""
    changes: dict[str, Any] = {}
    mistakes = []
    for key, value in table.items():
        name = key.strip().lower().replace("-", "_")
        if name not in OPTIONS:
            hint = suggestion(name, OPTIONS) or " hearts rules show --options lists them."
            mistakes.append(f"There is no option {quoted(key)}.{hint}")
            continue
        try:
            changes[name] = OPTIONS[name].kind.read(value, getattr(rules, name))
        except HeartsError as error:
            mistakes.append(f"{name}: {error}")
    if mistakes:
        raise Unreadable(*mistakes)
    return replace(rules, **changes)


def with_settings(rules: Rules, settings: Iterable[str]) -> Rules:
    """The rules after each KEY=VALUE, as --set takes them."""
    for setting in settings:
        key, equals, text = setting.partition("=")
        if not equals:
            raise Unreadable(f"{quoted(setting)} needs a value, as in target=50.{suggestion(key, OPTIONS)}")
        name, dot, inner = key.partition(".")
        value = _setting_value(text.strip())
        rules = layered(rules, {name: {inner: value} if dot else value})
    return rules


def _setting_value(text: str) -> object:
    if text.startswith("{"):
        return parse_toml(f"value = {text}")["value"]
    return text.strip("[]").replace('"', "").replace("'", "")


def as_table(rules: Rules) -> dict[str, Any]:
    """Every option, as files and JSON hold it."""
    return {name: option.kind.write(getattr(rules, name)) for name, option in OPTIONS.items()}


def differences(rules: Rules, base: Rules = STANDARD) -> dict[str, Any]:
    """The smallest table that turns `base` into `rules`."""
    old, changed = as_table(base), {}
    for name, value in as_table(rules).items():
        if isinstance(value, dict):
            cleared: dict[str, Any] = {"values": 0, "remove": [], "reset": "none"}
            value = {
                key: value.get(key, cleared[name]) for key in old[name] | value if value.get(key) != old[name].get(key)
            }
            if name == "values":
                # A heart that loses its own value falls back to the plain one, not to 0.
                value |= {card.code: points for card, points in rules.points.items() if card.code in value}
            if value:
                changed[name] = value
        elif value != old[name]:
            changed[name] = value
    return changed


def as_settings(table: Mapping[str, Any]) -> list[str]:
    """A table of options as KEY=VALUE words."""
    settings = []
    for name, value in table.items():
        if isinstance(value, dict):
            settings += as_settings({f"{name}.{key}": inner for key, inner in value.items()}) or [f"{name}=none"]
        elif isinstance(value, list):
            # In a list with commas, PowerShell reads 2D as the number 2.
            joint = "+" if any(str(item)[:-1].isdigit() and str(item).endswith("D") for item in value) else ","
            settings.append(f"{name}={joint.join(map(str, value)) or 'none'}")
        else:
            settings.append(f"{name}={str(value).lower() if isinstance(value, bool) else value}")
    return settings

"""Tonight's rules on one page, in the order a newcomer needs them."""

from hearts_cli.rules.record import STANDARD, Rules
from hearts_cli.rules.wording import idle_options, sentence

# A sentence is a rule that every variant shares. A "?" marks an option told only when changed.
_PAGE = {
    "The aim": ["Take as few points as you can.", "target", "tie", "reset?", "floor?", "teams?", "stake?"],
    "The deal": [
        "sit_out?",
        "sit_out_points?",
        "remove",
        "The deal moves left each hand†. Aces are high, and there are no trumps.",
        "kitty_to",
        "kitty_exchange",
    ],
    "The pass": ["pass_cycle", "pass_count", "pass_optional?", "unpassable?", "mix_kitty?", "chargeable?"],
    "The play": [
        "lead",
        "Play goes clockwise. Follow the suit led if you can; if you cannot, play any card.",
        "The highest card of the suit led takes the trick, and its player leads the next.",
        *("decks?", "nines?", "first_trick", "must_break", "queen_breaks", "queen_needs_break?"),
        *("hearts_over_queen?", "forced_queen?"),
    ],
    "The score": [
        "values",
        "doubler?",
        "moon",
        "moon_value?",
        "moon_needs_bonus",
        "moon_voids_bonus?",
        "moon_hits_partner",
        "sun?",
        "no_tricks?",
    ],
    "Mishaps†": [
        "A misdeal is dealt again by the same dealer, with the same pass.",
        "Failing to follow suit is put right if caught before the next lead; later, "
        "the offender takes every penalty point.",
    ],
}


def rules_page(rules: Rules, size: int) -> dict[str, list[str]]:
    """Sentences under their headings."""
    idle = idle_options(rules, size).keys() - {"target", "remove"}
    page: dict[str, list[str]] = {}
    for heading, items in _PAGE.items():
        page[heading] = []
        for item in items:
            option = item.rstrip("?")
            if " " in item:
                page[heading].append(item)
            elif option not in idle and (option == item or getattr(rules, option) != getattr(STANDARD, option)):
                page[heading].append(sentence(option, rules, size))
    return page

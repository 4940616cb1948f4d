"""Who took what: the clauses of a told hand, to every `Hand` that they may mean."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice, product
from math import inf

from hearts_cli.cards import ACE_OF_HEARTS, HEARTS, QUEEN, Card
from hearts_cli.errors import HeartsError, Unreadable, quoted, suggestion
from hearts_cli.game.position import Position
from hearts_cli.language.clauses import ITEMS, OWNERS, Clause, parses, pattern, recast, spelt, suits_shared, wordings
from hearts_cli.language.hands import HalfHand, Heard, is_possible
from hearts_cli.language.phrases import Term, as_typed, is_question
from hearts_cli.language.piles import card_of, entries
from hearts_cli.language.tokens import tokens_of
from hearts_cli.prose import listed
from hearts_cli.rules.moon import Way
from hearts_cli.scoring.entry import REST, read_entry
from hearts_cli.scoring.hand import Hand
from hearts_cli.scoring.judge import sitting_for
from hearts_cli.scoring.progress import points_left
from hearts_cli.scoring.scale import Scale

Piles = dict[str, list[Term]]
_MOST_READINGS = 8


def example(at: Position) -> str:
    first, second, *_, last = (name.split()[0] for name in at.roster.players)
    return f"Say it like this: {first} got the queen and 3, {second} 4, {last} the rest."


@lru_cache(maxsize=8)  # The prompt reads a line to see how far it has got, and again to record it.
def readings(text: str, at: Position, known: Hand) -> Heard:
    """Every hand that the words may mean, possible or not. Each line of the text adds to those before it."""
    if any(is_question(tokens_of(line, at.roster.players)) for line in text.split("\n")):
        raise Unreadable("That is a question, not a hand.", remedy="Put it to hearts ask.")
    refusals: list[HeartsError] = []
    each_line = (wordings(line, at.roster.players, answer=place > 0) for place, line in enumerate(text.split("\n")))
    ways = list(islice(product(*each_line), _MOST_READINGS))
    strange = [term for terms in ways[0] for term in terms if term.role in ("strange", "not", "asking", "doubt")]
    words = listed(dict.fromkeys(quoted(as_typed([term])) for term in strange[:4]), "or")
    loosened = [(table, [recast(terms, table) for terms in ways[0]]) for table in ("verbs", "flourishes") if strange]
    for table, lines in [*(("", lines) for lines in ways), *loosened]:
        found: list[Hand] = []
        for told in islice(product(*(parses(_about_this_hand(terms, at)) for terms in lines)), _MOST_READINGS):
            try:
                found += [hand for hand in _hands(told, at, known) if hand not in found]
            except HeartsError as error:
                if not (table or isinstance(error, Unreadable)):
                    raise
                refusals += [] if table else [error]
        roles = {term.role for terms in lines for term in terms}
        if found := [hand for hand in found if not table or is_possible(at, hand)]:
            # Piles that are all spelled out check one another by their sum. The rest, or a moon, checks nothing.
            checked = table == "verbs" and not roles & {"rest", "heartsleft", "moon", "sun"} and len(found[0].took) > 1
            return Heard(found[:_MOST_READINGS], "totals" in roles, words if table and not checked else "")
    if strange and not refusals:
        hint = suggestion(as_typed(strange[:1]), at.roster.players) or f" The table is {listed(at.roster.players)}."
        raise Unreadable(f"Cannot read {words} as a player, points or a card.{hint}", remedy=example(at))
    raise refusals[0] if refusals else Unreadable("Cannot tell who took what.", remedy=example(at))


def _about_this_hand(terms: list[Term], at: Position) -> list[Term]:
    """Without a heading such as 'hand 3:', if that is the hand."""
    kept = [term for term in terms if term.role != "hand" or term.number != at.standing.hands + 1]
    kept = kept[1:] if kept[1:] and kept[0] is not terms[0] and kept[0].role in ("is", "dash") else kept
    return [term._replace(roles=("is",)) if term.role == "totals" else term for term in kept]


def _hands(told: Sequence[Sequence[Clause]], at: Position, known: Hand) -> list[Hand]:
    clauses = [clause for line in told for clause in line]
    if any(clause.having("spared") for clause in clauses) and not any(each.having("others") for each in clauses):
        raise Unreadable("Cannot tell who took what.", remedy=example(at))
    hand = _circumstances(clauses, at, known)
    scale = sitting_for(at.rules, at.roster, at.standing, hand).scale
    piles: Piles = {}
    for line in told:
        for owner, terms in _piles(line, clauses, at, hand.out, scale, piles).items():
            corrected = all(any(term.role == "number" for term in each) for each in (terms, piles.get(owner, ())))
            piles[owner] = terms if corrected else [*piles.get(owner, ()), *terms]
    seated = {at.roster.side_of(name) for name in (*piles, *hand.out) if name in at.roster.players}
    unseated = [side for place, side in enumerate(at.roster.sides) if place not in seated and side not in piles]
    way = _way(clauses, piles, scale)
    if way and known.moon not in (None, way):
        raise Unreadable(f"The words say {way}, but --moon says {known.moon}. Keep one.")
    options = {owner: entries(terms, scale) for owner, terms in piles.items()}
    hand = hand._replace(took=tuple((owner, found[0]) for owner, found in options.items()), moon=way or known.moon)
    if unseated and any(clause.kind == "seats" for clause in clauses):
        raise HalfHand(f"What did {listed(unseated)} take?", hand)
    if not piles and not hand.revoke:
        raise HalfHand("What did everyone take?", hand)
    _share_out_the_rest(hand, piles, options, scale)
    ways = islice(product(*options.values()), _MOST_READINGS)
    return [hand._replace(took=tuple(zip(options, each, strict=True))) for each in ways]


def _circumstances(clauses: Sequence[Clause], at: Position, known: Hand) -> Hand:
    """The charges, who sat out and who revoked."""
    scale = sitting_for(at.rules, at.roster, at.standing, known).scale
    charged: list[Card | None] = [] if any(clause.having("nocharges") for clause in clauses) else [*known.charged]
    for kind, terms in clauses:
        for place, term in enumerate(terms):
            marked = term.role == "card" and any(
                each.role == "charged" for each in terms[max(0, place - 1) : place + 2]
            )
            if marked or (kind == "charge" and term.role in ITEMS):
                charged.append(ACE_OF_HEARTS if "hearts" in term.role else card_of(term.as_a("card"), scale))
    if any(clause.having("me", "he", "others") for clause in clauses if clause.kind in ("out", "revoke")):
        raise Unreadable("Say by name who sat out or revoked.")
    out, revoked = (
        [term.name for clause in clauses if clause.kind == kind for term in clause.having("name")]
        for kind in ("out", "revoke")
    )
    if len(revoked) > 1:
        raise Unreadable("Only one player's revoke can be scored. Name the first.")
    return Hand(
        charged=tuple(dict.fromkeys(filter(None, charged))),
        out=at.sitters([*known.out, *out]) if out else known.out,
        revoke=next(iter(revoked), known.revoke),
    )


def _piles(
    line: Sequence[Clause], every: Sequence[Clause], at: Position, out: Sequence[str], scale: Scale, earlier: Piles
) -> Piles:
    """The terms that speak of each player's pile."""
    piles = Piles()
    named = [token.name for kind, terms in every if kind != "charge" for term in terms for token in term.tokens]
    unnamed = [name for name in at.roster.players if name not in (*named, *out, *earlier)]
    queen_placed = any(term.tokens[0].card == QUEEN for clause in every for term in clause.terms)
    for said in line:
        clause = said
        shares: Sequence[tuple[str, Sequence[Term]]] = ()
        if clause.kind == "seats":
            shares = _in_seat_order(clause.terms, at, out, unnamed if earlier or len(line) == 1 else ())
        elif clause.kind in ("took", "given", "others", "allround"):
            terms = suits_shared(clause.terms, queen_placed=queen_placed and not scale.plain)
            if clause.kind in ("others", "allround"):
                terms = [term.as_a("others") if term.role == "rest" else term for term in terms]
                terms += [] if clause.kind == "others" else [terms[-1].as_a("others")]
            clause = clause._replace(terms=terms)
            so_far = [term.name for each in every[: every.index(said)] for term in each.having("name")]
            owners = [name for term in clause.having(*OWNERS) for name in _meant(term, unnamed, so_far)]
            unnamed = [name for name in unnamed if name not in owners]
            shares = _shares(clause, owners, at)
        for owner, share in shares:
            piles.setdefault(owner, []).extend(share)
    return piles


def _meant(term: Term, unnamed: list[str], so_far: list[str]) -> list[str]:
    """'I' is the one player who is not named, and 'she' the one who has been."""
    names = {"name": [term.name], "he": list(dict.fromkeys(so_far))}.get(term.role, unnamed)
    due = len(names) if term.role == "others" and not term.number else term.number or 1
    if not names or len(names) != due:
        raise Unreadable(f"Cannot tell who {quoted(as_typed([term]))} is. Use the players' names.")
    return names


def _shares(clause: Clause, owners: list[str], at: Position) -> list[tuple[str, Sequence[Term]]]:
    """A clause about several players: '4 each', '6 and 7', or partners' one pile."""
    roster, terms, numbers = at.roster, clause.terms, clause.having("number")
    if len(owners) == 1 and (clause.having("others") or not clause.having("each", "split")):
        return [(owners[0], terms)]
    if len(set(owners)) == len(owners) > 1:
        sides = {roster.side_of(name) for name in owners}
        if len(numbers) == len(owners) and not clause.having("card", "moon", "sun", "plus"):
            unit = clause.having("hearts")[:1]
            return [(owner, [number, *unit]) for owner, number in zip(owners, numbers, strict=True)]
        each, split = clause.having("each", "both"), clause.having("split")
        if len(sides) == 1 and not each:
            return [(roster.sides[sides.pop()], [term for term in terms if term not in split])]
        if len(numbers) == 1 and not each and any(term.tokens[0].word.startswith("split") for term in split):
            share, odd = divmod(numbers[0].number, len(owners))
            if not odd and not clause.having("card"):
                return [(owner, [Term(("number",), [numbers[0].tokens[0]._replace(number=share)])]) for owner in owners]
        if each and clause.having("number", "card"):
            terms = [term for term in terms if term.role not in ("split", "rest", "allhearts", "heartsleft")]
            return [(owner, terms) for owner in owners]
        nothing = not any(term.number for term in numbers) and not clause.having(
            "card", "moon", "sun", "rest", "allhearts"
        )
        if nothing or (split and not numbers) or (numbers and clause.having("and", "others") and not split):
            return [(owner, terms) for owner in owners]
    raise Unreadable(f"Cannot tell who took what in {quoted(as_typed(terms))}. Give each player's own points.")


def _in_seat_order(
    terms: Sequence[Term], at: Position, out: Sequence[str], waiting: Sequence[str]
) -> list[tuple[str, Sequence[Term]]]:
    """Piles part at the commas, or else wherever nothing joins them. A dash is an empty pile, or only a pause.

    Too few piles for the whole table go to the first of those who are `waiting` for one.
    """
    letters, refusals = spelt(terms), []
    one = "(number (hearts|points)? | card | rest | moon | sun | nothing | notricks)"
    if not pattern(f"is? ({one} | dash | JOIN)+").fullmatch(letters):
        raise Unreadable("Say who took that.", remedy=example(at))
    joined = f"{one} ((plus|and|with) {one})*"
    for pile in (f"{joined} | dash", joined, f"{one} (plus {one})*", f"{one} ((plus|and|with)? {one})*"):
        piles = [terms[match.start() : match.end()] for match in pattern(pile).finditer(letters)]
        try:
            seats = read_entry(["0"] * len(piles), at.roster, out)
            return [(owner, each) for (owner, _), each in zip(seats, piles, strict=True)]
        except Unreadable as error:
            refusals.append(error)
    if pattern("(number comma?)+").fullmatch(letters):
        numbers = [[term] for term in terms if term.role == "number"]
        if len(numbers) <= len(waiting):
            return list(zip(waiting, numbers, strict=False))
    raise refusals[0]


def _way(clauses: Sequence[Clause], piles: Piles, scale: Scale) -> Way | None:
    """How a moon was said to be paid. The numbers that say so are taken out of the piles."""
    said = [clause for clause in clauses if clause.kind in tuple(Way)]
    shooters = [owner for owner, terms in piles.items() if any(term.role in ("moon", "sun") for term in terms)]
    if not shooters:
        if said:
            raise Unreadable(f"Cannot tell what {quoted(as_typed(said[0].terms))} is for, as nobody shot the moon.")
        return None
    worth = scale.sun if scale.rules.sun and any(term.role == "sun" for term in piles[shooters[0]]) else scale.moon
    ways = {Way(clause.kind) for clause in said}
    for owner, terms in list(piles.items()):
        payment = -worth if owner in shooters else worth
        if paid := [term for term in terms if term.role == "number" and term.number == payment]:
            ways.add(Way.SUBTRACT if owner in shooters else Way.ADD)
            piles[owner] = [term for term in terms if term not in paid]
            if not any(term.role in ITEMS for term in piles[owner]):
                del piles[owner]
    for clause in said:
        if any(abs(term.number) != worth for term in clause.having("number")):
            raise Unreadable(f"The moon is worth {worth} here, so {quoted(as_typed(clause.terms))} does not fit.")
        if len(ways) > 1 or any(term.name not in shooters[0] for term in clause.having("name")):
            raise Unreadable("Cannot tell how the moon is paid. Say that the shooter adds it, or takes it off.")
    if len(ways) > 1:
        raise Unreadable("A moon is added to the others or taken off the shooter, never both. Say which.")
    return next(iter(ways), None)


def _share_out_the_rest(hand: Hand, piles: Piles, options: dict[str, list[int | str]], scale: Scale) -> None:
    """'Split the rest' is equal shares, and 'the other hearts' never takes in a queen that nobody was given."""
    takers = [owner for owner, found in options.items() if REST in str(found[0])]
    others = [str(found[0]) for owner, found in options.items() if owner not in takers]
    if not takers:
        return
    if not others and len(takers) == 1:
        raise HalfHand("What did the others take?", hand)
    left = points_left(scale, others)
    if any(term.role == "heartsleft" for term in piles[takers[0]]):
        named = {card_of(term, scale) for terms in piles.values() for term in terms}
        points = [int(entry) for entry in others if entry.lstrip("-").isdigit()]
        # A pile given as points may hold the card without naming it.
        held = [card for card in scale.stock if any(each / (scale.worth[card] or inf) >= 1 for each in points)]
        if loose := [card for card in scale.stock if card.suit != HEARTS and card not in (*named, *held)]:
            raise HalfHand(f"Who took the {listed(loose)}?", hand)
    if len(takers) > 1 and all(
        options[owner] == [REST] and any(term.role == "split" for term in piles[owner]) for owner in takers
    ):
        if left % len(takers) or scale.rules.doubler or any(len(options[owner]) > 1 for owner in options):
            raise Unreadable(
                f"The other {left} cannot be split evenly between {listed(takers)}. Give each one's points."
            )
        options.update({owner: [left // len(takers)] for owner in takers})

"""One game's rows, made into a session by playing them in turn."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from hearts_cli.cards import parse_cards, shown
from hearts_cli.errors import MAX_HANDS, MAX_TEXT, HeartsError, Impossible, OverLimit, Unreadable, within_limit
from hearts_cli.game.changes import HIGHEST, Adjust, Change, Finish, Join, Leave
from hearts_cli.game.position import Position, Row, changed, opening
from hearts_cli.game.replay import replay
from hearts_cli.game.session import Session
from hearts_cli.prose import listed
from hearts_cli.rules.table import seat
from hearts_cli.scoring.hand import Hand
from hearts_cli.sheets.cells import Value, is_text, points
from hearts_cli.sheets.headings import START, TOTAL
from hearts_cli.sheets.hints import FINALS, PAID, TOTALS, Hints
from hearts_cli.sheets.judging import Found, Slip, by_side, judged, not_a_score, scores_as
from hearts_cli.sheets.possible import could_be_totals, step
from hearts_cli.sheets.scores import Written
from hearts_cli.sheets.seating import Draft, Seating, seating


def played(draft: Draft, blank: Session, hints: Hints) -> Found:
    """`blank` has the rules. Hands after the game's end are judged too, and are left unscored."""
    if len(draft.hands) > MAX_HANDS:
        problem = f"The game that reaches {draft.hands[MAX_HANDS].where} is past the limit of {MAX_HANDS:,} hands."
        raise OverLimit(problem, remedy="Split it in two.")
    seats = seating(draft, blank.rules, hints)
    if draft.numbers == FINALS:
        return _finals(draft.rows[0], seats, blank, hints)
    pencil = _Pencil(draft, seats, blank, hints)
    for row in draft.rows:
        try:
            pencil.read(row)
        except HeartsError as error:
            kind = OverLimit if isinstance(error, OverLimit) else Unreadable
            raise kind(f"In {row.where}: {error.problem}", remedy=error.remedy) from None
    game = replay(pencil.session._replace(hands=tuple(pencil.hands), changes=tuple(pencil.changes)))
    return Found(game, tuple(pencil.slips), (*seats.notes, *_numbering(draft, hints), *pencil.notes))


def _finals(row: Written, seats: Seating, blank: Session, hints: Hints) -> Found:
    values = {owner: row.scores.get(column) for column, owner in seats.owners.items()}
    totals = by_side(seat(blank.rules, seats.players), values)
    session = blank._replace(players=seats.players, totals=tuple(map(within_limit, totals.values())))
    slips = [
        Slip(None, row.where, Unreadable.kind, not_a_score(n, v), False)
        for n, v in values.items()
        if isinstance(v, str)
    ]
    if not (slips or could_be_totals(blank.rules, session.totals)):
        message = f"No run of hands makes these totals, which add up to {sum(session.totals)}. Look for a slip."
        slips.append(Slip(None, row.where, Impossible.kind, message))
    elif len(totals) > 4 and 0 in totals.values() and not (hints.blanks or hints.players):
        message = (
            "A 0 would win this game. If it means that someone did not play, give --blanks away; else --blanks zeros."
        )
        slips.append(Slip(None, row.where, "ambiguous", message))
    ended = opening(session).ending is not None
    return Found(replay(session if ended else session._replace(changes=(Finish(0),))), tuple(slips), tuple(seats.notes))


class _Pencil:
    """Follows a game down its rows, asking the engine for each next position."""

    def __init__(self, draft: Draft, seats: Seating, blank: Session, hints: Hints) -> None:
        self.seats, self.running = seats, draft.numbers == TOTALS
        self.moon = PAID if self.running else hints.moon
        first = draft.rows[0]
        # Each column's total so far, and its sum as written, with no moon paid.
        self.totals = {
            column: points(first.scores.get(column)) if first.label == START else 0 for column in seats.owners
        }
        self.written = dict(self.totals)
        self.start = first if first.label == START else None
        self.has_totals = self.running or any(row.label == TOTAL or row.totals for row in draft.rows)
        self.beside, self.moons = not self.running, 0
        late = [] if seats.turns else [seats.owners[column] for column in seats.away[0]]
        self.session = blank._replace(players=tuple(name for name in seats.players if name not in late))
        if seats.turns and blank.rules.sit_out == "dealer" and seats.away[0]:
            self.session = self.session._replace(dealer=seats.owners[seats.away[0][0]])
        self.hands: list[Hand] = []
        self.changes: list[Change] = []
        self.slips: list[Slip] = []
        self.notes: list[str] = []
        self.at: Position = opening(self.session)

    def read(self, row: Written) -> None:
        if row.label == TOTAL:
            self._check(row, row.scores)
        elif row is self.start:
            if any(totals := self._sides(self.totals).values()):
                self.session = self.session._replace(totals=tuple(map(within_limit, totals)))
                self.at = opening(self.session)
                self.notes.append(f"Read {row.where} as starting totals.")
        elif row.label:
            self._adjust(row)
        else:
            self._hand(row)

    def _sides(self, values: Mapping[str, Value]) -> dict[str, int]:
        return by_side(self.at.roster, {owner: values[n] for n, owner in self.seats.owners.items() if n in values})

    def _change(self, change: Change) -> None:
        self.at = changed(self.at, change)
        self.changes.append(change)

    def _add(self, values: Mapping[str, Value]) -> None:
        totals = self.at.totals
        for column, owner in self.seats.owners.items():
            self.written[column] += points(values.get(column))
            self.totals[column] = totals.get(owner, self.totals[column] + points(values.get(column)))

    def _adjust(self, row: Written) -> None:
        values = {
            n: points(v) - self.totals[n] * self.running
            for n, v in row.scores.items()
            if n in self.totals and v is not None
        }
        if moved := tuple((side, within_limit(each)) for side, each in self._sides(values).items() if each):
            self._change(Adjust(len(self.hands), moved, row.note[:MAX_TEXT]))
            self._add(values)
            self.notes.append(f"Read {row.where} as an adjustment.")

    def _hand(self, row: Written) -> None:
        owners, away, rules = self.seats.owners, self.seats.away[len(self.hands)], self.at.rules
        if self.hands and not self.seats.turns and away != self.seats.away[len(self.hands) - 1]:
            self._reseat(away)
        values = {column: row.scores.get(column) for column in owners if column not in away}
        if self.running:
            steps = step(rules, [self.totals[column] for column in values], list(values.values()))
            values = dict(zip(values, steps, strict=True))
        charged = parse_cards(row.charged) if rules.chargeable and is_text(row.charged) else ()
        out = tuple(owners[column] for column in away) if self.seats.turns else ()
        blank = Hand(charged=charged, note=row.note[:MAX_TEXT], out=out)
        took = {owners[column]: cell for column, cell in values.items()}
        scored, slip = judged(self.at, blank, took, row.where, self.moon)
        self.at = scored.after
        self.hands.append(scored.hand)
        self.moons += not scores_as(scored, took)
        self.slips += [slip] if slip else []
        self.notes += _hand_notes(row, scored, took)
        self._add(values)
        if row.totals and self.beside:
            # Numbers in brackets that do not start as the totals do are something else.
            self.beside = len(self.hands) > 1 or any(
                t and t in (self.totals.get(n), self.written.get(n)) for n, t in row.totals.items()
            )
            self.beside = self.beside and self._check(row, row.totals)

    def _reseat(self, away: tuple[str, ...]) -> None:
        """A latecomer starts on their own figure, else on the highest score, or on 0 if the sheet has totals."""
        after, here = len(self.hands), self.at.roster.players
        due = [owner for column, owner in self.seats.owners.items() if column not in away]
        moves: list[Join | Leave] = [Leave(after, name) for name in here if name not in due]
        joins = [
            Join(
                after,
                name,
                due[due.index(name) - 1] if name != due[0] else None,
                self.totals[column] or (0 if self.has_totals else HIGHEST),
            )
            for column, name in self.seats.owners.items()
            if name in due and name not in here
        ]
        # In an order that keeps the table playable.
        for move in [*joins, *moves] if len(here) <= 4 else [*moves, *joins]:
            self._change(move)
            read = f"leaving after hand {after}"
            if isinstance(move, Join):
                read = f"joining after hand {after}, on {self.at.totals[move.name]}"
            self.notes.append(f"Read {move.name}'s blanks as {read}. If they are no points, give --blanks zeros.")
        self._add({})

    def _check(self, row: Written, claims: Mapping[str, Value]) -> bool:
        """Whether the sheet's own totals agree. A blank claims nothing, and nor does a row of placeholder zeros."""
        claims = {name: each for name, each in claims.items() if isinstance(each, int)}
        claimed, totals = self._sides(claims), self.at.totals
        # A total may be written as it landed, before a reset.
        wrong = [side for side, each in claimed.items() if totals[side] not in (each, self.at.rules.reset.get(each))]
        if not (wrong and any(claims.values())):
            return True
        said = "The sheet's totals have " + listed(
            f"{n} on {claimed[n]} where the hands make {totals[n]}" for n in wrong
        )
        summed = claimed.items() <= self._sides(self.written).items()
        unpaid = self.moons > 0
        if any(slip.hand for slip in self.slips) or (summed and (self.moon or not unpaid)):
            self.notes.append(f"{said}.")
        else:
            remedy = (
                "They pay no moon: give --set moon=off, or --moon add to pay it."
                if summed
                else "Look for a slip or a missing hand."
            )
            self.slips.append(Slip(None, row.where, Impossible.kind, f"{said}. {remedy}"))
        return False


def _hand_notes(row: Written, scored: Row, took: Mapping[str, Value]) -> Iterator[str]:
    hand, verdict = f"Hand {scored.round.number} ({row.where})", scored.verdict
    if verdict.shooter is not None and not scores_as(scored, took):
        shooter = scored.round.roster.sides[verdict.shooter]
        yield f"{hand} is a moon by {shooter}, so it scores {' '.join(map(str, verdict.scores))}."
    if scored.hand.charged and not is_text(row.charged):
        yield f"{hand} is possible only with a charge; it is kept with {shown(scored.hand.charged)} charged."
    if scored.hand.out and scored.round.number == 1:
        yield "Read the blanks as sitting out. If they are no points, give --blanks zeros."


def _numbering(draft: Draft, hints: Hints) -> Iterator[str]:
    steps = list(pairwise(draft.hands))
    gaps = [row for _, row in steps if row.after_gap and row.hand is None]
    if gaps and draft.numbers != TOTALS and not hints.split:
        yield f"The game carries on past the gap before {gaps[0].where}; --split blank starts a new one at each gap."
    skips = [(a, b) for a, b in steps if a.hand is not None and b.hand is not None and not b.follows(a)]
    for before, row in skips[:1]:
        yield f"The hand numbers go from {before.hand} to {row.hand} at {row.where}."

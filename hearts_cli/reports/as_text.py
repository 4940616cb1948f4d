"""A summary for a group chat: short lines, and no columns, since chat fonts are proportional."""

from collections.abc import Iterator, Sequence

from hearts_cli.prose import counted
from hearts_cli.reports.sheet import finals_only, legend
from hearts_cli.reports.story import Kind
from hearts_cli.reports.summary import Placing, Summary
from hearts_cli.rules.wording import footnote

# Enough for any ordinary game. Past these a message is too long to read, and the other formats have the rest.
_MOST_HANDS = 30
_MOST_MOMENTS = 10


def _place(place: Placing) -> str:
    shares = f" ({' + '.join(map(str, place.shares.values()))})" if place.shares else ""
    return f"{place.place}. {place.name} {place.total}{shares}"


def _story(summary: Summary) -> Iterator[str]:
    yield from summary.highlight_lines
    told = [moment for moment in summary.story.moments if moment.kind is not Kind.LEAD]
    for later, (hand, kind, text) in zip(range(len(told) - 1, -1, -1), told, strict=True):
        if kind is Kind.RULES:
            yield text
        elif later < _MOST_MOMENTS:
            yield f"{'Hand' if kind is Kind.HAND else 'After hand'} {hand}: {text}" if hand else text


def _hands(summary: Summary) -> Iterator[str]:
    if summary.game.session.totals and not finals_only(summary.game):
        yield f"Carried on from {', '.join(f'{side} {total}' for side, total in summary.game.start.totals.items())}."
    hands = [line for line in summary.lines if line.kind == "hand"]
    latest, sides = hands[-_MOST_HANDS:], None
    if len(hands) > len(latest):
        yield f"The last {len(latest)} of {counted(len(hands), 'hand')}; the other formats have them all."
    for line in latest:
        if sides != list(line.figures):
            sides = list(line.figures)
            yield f"Hands: {' / '.join(sides)}"
        scores = " / ".join(f"{figure.points}{figure.marks}" for figure in line.figures.values())
        yield f"{line.number}: {scores}{f' ({line.remark})' if line.remark else ''}"
    if marks := legend(latest):
        yield ", ".join(f"{mark} {meaning}" for mark, meaning in marks.items())


def _rules(summary: Summary) -> Iterator[str]:
    if summary.scoring:
        yield f"House rules{' at the start' if summary.amendments else ''}: {' '.join(summary.scoring)}"


def _message(summary: Summary) -> str:
    paragraphs = [
        [f"Hearts: {summary.title}", summary.byline],
        [summary.result, *map(_place, summary.standings), *summary.asides],
        summary.payments,
        list(_story(summary)),
        list(_hands(summary)),
        list(_rules(summary)),
    ]
    text = "\n\n".join("\n".join(lines) for lines in paragraphs if lines)
    return "\n".join(footnote([text]) if summary.footnotes else [text]) + "\n"


def games_text(summaries: Sequence[Summary]) -> str:
    return "\n---\n\n".join(map(_message, summaries))

"""A summary for a group chat: short lines, and no columns, since chat fonts are proportional."""

from collections.abc import Iterator, Sequence

from hearts_cli.prose import counted
from hearts_cli.reports.sheet import legend
from hearts_cli.reports.summary import Place, Summary
from hearts_cli.rules.wording import footnote

# Enough for any ordinary game. Past these a message is too long to read, and the other formats have the rest.
_MOST_HANDS = 30
_MOST_MOMENTS = 10


def _place(place: Place) -> str:
    shares = f" ({' + '.join(map(str, place.shares.values()))})" if place.shares else ""
    return f"{place.place}. {place.name} {place.total}{shares}"


def _story(summary: Summary) -> Iterator[str]:
    yield from summary.highlight_lines
    for hand, kind, text in [moment for moment in summary.story.moments if moment.kind != "lead"][-_MOST_MOMENTS:]:
        yield f"{'Hand' if kind == 'hand' else 'After hand'} {hand}: {text}" if hand else text


def _hands(summary: Summary) -> Iterator[str]:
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


def _message(summary: Summary) -> str:
    paper = [
        f"Carried on from {', '.join(f'{side} {figure.total}' for side, figure in line.figures.items())}."
        for line in summary.lines[:1]
        if line.kind == "paper"
    ]
    lines = [f"Hearts: {summary.title}", summary.byline]
    for paragraph in (
        [summary.result, *map(_place, summary.standings), *summary.asides],
        list(_story(summary)),
        [*paper, *_hands(summary)],
        [f"House rules: {' '.join(summary.scoring)}"] * bool(summary.scoring),
    ):
        lines += ["", *paragraph] if paragraph else []
    return "".join(f"{line}\n" for line in (footnote(lines) if summary.footnote else lines))


def games_text(summaries: Sequence[Summary]) -> str:
    return "\n---\n\n".join(map(_message, summaries))

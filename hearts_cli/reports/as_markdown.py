"""A summary or a season as GitHub-flavoured Markdown, and the escaping that keeps names and notes as text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from hearts_cli.prose import printable
from hearts_cli.reports.season_tables import Report
from hearts_cli.reports.sheet import Figure, SheetLine, legend
from hearts_cli.reports.summary import Summary

# Entities, because not every reader takes a backslash before these.
_ENTITIES = {"<": "&lt;", ">": "&gt;", "&": "&amp;", ":": "&#58;"}
_MARKUP = re.compile(
    r"""[\\`*_\[\]|~#$@<>] | &(?!\ )
    | :(?=[\w+-]+:|//) | (?<=www)\.    # emoji codes and bare links
    | ^[+-](?![0-9])                   # the start of a list or a rule""",
    re.VERBOSE | re.IGNORECASE,
)
_NUMBERED = re.compile(r"^([0-9]+)([.)](?: |$))")


def escaped(text: str) -> str:
    safe = _MARKUP.sub(lambda found: _ENTITIES.get(found[0], f"\\{found[0]}"), printable(text).strip())
    return _NUMBERED.sub(r"\1\\\2", safe)


def table(headers: Sequence[str], rows: Iterable[Sequence[object]], left: Iterable[int] = (0,)) -> str:
    """Every cell is escaped. The `left` columns align left, the others right."""
    rule = ["--:"] * len(headers)
    for column in left:
        rule[column] = ":--"
    head, *body = ([escaped(str(cell)) for cell in row] for row in (headers, *rows))
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (head, rule, *body))


def _bullets(texts: Iterable[str]) -> str:
    return "\n".join(f"- {escaped(text)}" for text in texts)


def _standings(summary: Summary) -> str:
    rows = [
        (each.place, each.name, each.total, *([" + ".join(map(str, each.shares.values()))] if each.shares else []))
        for each in summary.standings
    ]
    who = "Player" if summary.game.rules.teams == "none" else "Team"
    return table(["Place", who, "Total", "Partners"][: len(rows[0])], rows, left=(1,))


def _cell(figure: Figure | None) -> str:
    if figure is None:
        return ""
    return f"({figure.total})" if figure.points is None else f"{figure.points}{figure.marks} ({figure.total})"


def _sheet(summary: Summary) -> Iterator[str]:
    noted = any(line.remark for line in summary.lines)
    headers = ["Hand", "Pass", *summary.sides, *(["Notes"] if noted else [])]

    def cells(line: SheetLine) -> Sequence[object]:
        figures = (_cell(line.figures.get(side)) for side in summary.sides)
        return [line.number if line.kind == "hand" else "", line.passed, *figures, line.remark][: len(headers)]

    yield table(headers, map(cells, summary.lines), left=(1, -1) if noted else (1,))
    marks = "".join(f", {mark} {meaning}" for mark, meaning in legend(summary.lines).items())
    yield f"Points (running total){marks}."


def _paragraphs(summary: Summary) -> Iterator[str]:
    yield f"# Hearts: {escaped(summary.title)}"
    yield escaped(summary.byline)
    yield f"**{escaped(summary.result)}**"
    yield _standings(summary)
    yield from map(escaped, summary.asides)
    if summary.payments:
        yield from ("## Settling up", escaped(summary.payments[0]), _bullets(summary.payments[1:]))
    if summary.highlights or summary.story.moments:
        yield "## The story"
        yield _bullets(summary.highlight_lines)
    if summary.story.moments:
        by_hand = groupby(summary.story.moments, key=lambda moment: moment.hand)
        rows = [(hand or "", " ".join(moment.text for moment in moments)) for hand, moments in by_hand]
        yield table(["Hand", "What happened"], rows, left=(1,))
    if summary.lines:
        yield "## Every hand"
        yield from _sheet(summary)
    yield "## The rules"
    yield _bullets([*summary.rules, *summary.amendments])
    yield from summary.footnotes


def games_markdown(summaries: Sequence[Summary]) -> str:
    return "\n\n".join(text for summary in summaries for text in _paragraphs(summary) if text) + "\n"


def season_markdown(report: Report) -> str:
    paragraphs = ["# Hearts statistics", escaped(report.scope)]
    for section in report.sections:
        if section.heading:
            paragraphs.append(f"## {escaped(section.heading)}")
        terms = (": ".join(row) for row in section.rows)
        paragraphs.append(table(section.headers, section.rows) if section.headers else _bullets(terms))
    return "\n\n".join([*paragraphs, *map(escaped, report.notes)]) + "\n"

"""Text as a grid: separated by commas, semicolons, tabs or bars, or in columns as pasted."""

import csv
import re
from collections import Counter
from collections.abc import Sequence

from hearts_cli.errors import Unreadable, quoted
from hearts_cli.sheets.cells import cleaned, is_text, number
from hearts_cli.sheets.grid import Grid, check_size, lines_of

_SEPARATORS = "\t,;|"
_SAMPLE = 200
# Excel's note of its separator, the fence round a block copied from a chat, and the rules across a text table.
_NO_ROW = re.compile(r'"?sep=.*|\s*(?:(?:```|~~~)\w*|[|+:\s]*[-=─━]{3}[-=─━|+:\s]*)\s*', re.IGNORECASE)
_WORD = re.compile(r"(?:(?:hand|round|deal|game) [0-9]+|\S+)(?: \([^\s)]*\))?", re.IGNORECASE)
_PHRASE = re.compile(r"\S+(?: \S+)*")


def decoded(data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and the encoding that it was read in."""
    from chardet import EncodingEra, detect

    era = EncodingEra.MODERN_WEB
    encoding = encoding or detect(data, encoding_era=era, max_bytes=len(data) + 1, prefer_superset=True)["encoding"]
    if encoding is None:
        raise Unreadable("This is neither text nor a workbook.", remedy="Save the scores as xlsx or CSV.")
    try:
        return data.decode(encoding), encoding
    except (LookupError, ValueError):
        remedy = "Give --encoding one such as utf-8, cp1250, cp1252 or mac-roman, or save the file as UTF-8."
        raise Unreadable(f"The file cannot be read as {quoted(encoding)}.", remedy=remedy) from None


def text_grid(text: str) -> Grid:
    rows = re.split(r"\r*\n|\r", text.replace("│", "|").replace("\ufeff", "").rstrip())
    check_size(len(rows), max(map(text.count, _SEPARATORS + " ")))
    lines = ["\n" if _NO_ROW.fullmatch(line[:500]) else f"{line}\n" for line in rows]
    try:
        separator = _separator(lines)
        return Grid("", lines_of(_separated(lines, separator) if separator else _spaced(lines)))
    except csv.Error:
        raise Unreadable("A cell is far too long for a score sheet. Check that this is the right file.") from None


def _separator(lines: Sequence[str]) -> str | None:
    """The one that leaves most numbers standing alone. Spaces must win clearly, as notes have them too."""
    sample = [line[:2000] for line in lines if line.strip()][:_SAMPLE]

    def numbers(rows: list[list[str]]) -> int:
        return sum(number(cleaned(cell)) is not None for row in rows if len(row) > 1 for cell in row)

    found = {separator: numbers(_separated(sample, separator)) for separator in _SEPARATORS}
    best = max(found, key=found.__getitem__)
    throughout = found[best] and 2 * sum(line.count(best) > 1 for line in sample) > len(sample)
    return best if throughout or numbers([line.split() for line in sample]) <= 2 * found[best] else None


def _separated(lines: Sequence[str], separator: str) -> list[list[str]]:
    try:
        return list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        # A quote that is never closed must not swallow the rows below it.
        return [next(csv.reader([line.rstrip("\n")], delimiter=separator, skipinitialspace=True), []) for line in lines]


def _spaced(lines: Sequence[str]) -> list[list[str]]:
    lines = [line.expandtabs() for line in lines]
    words = [list(_WORD.finditer(line)) for line in lines]
    scores = [row for row in words[:_SAMPLE] if sum(number(word[0]) is not None for word in row) > 1]
    if not scores:
        return [[word[0] for word in row] for row in words]
    width = Counter(map(len, scores)).most_common(1)[0][0]
    first = words.index(scores[0])
    above = next((n for n in range(first - 1, -1, -1) if words[n]), None)
    if above is not None and len(phrases := list(_PHRASE.finditer(lines[above]))) >= max(3, width - 1):
        words[above] = phrases
    model = next(row for row in scores if len(row) == width)
    # Where zeros are left blank, the heading is the only row that has every column.
    if above is not None and len(words[above]) > width and "  " in lines[above]:
        model = words[above]
    return [_placed(row, model) for row in words]


def _placed(row: Sequence[re.Match[str]], model: Sequence[re.Match[str]]) -> list[str]:
    """A row's words under the columns of a full row."""
    texts = [word[0] for word in row]
    if len(row) == len(model) + 1 and is_text(texts[0]) and not is_text(texts[1]):
        # A label such as Total, where the other rows have no column for one.
        return [*texts[1:], texts[0]]
    if len(row) >= len(model) or not row or len(model) > _SAMPLE:
        return texts
    if row[0].start() or "  " in row[0].string:
        columns = [
            min(
                range(len(model)),
                key=lambda n: min(abs(model[n].start() - word.start()), abs(model[n].end() - word.end())),
            )
            for word in row
        ]
        if len(set(columns)) == len(row):
            under = dict(zip(columns, texts, strict=True))
            return [under.get(column, "") for column in range(len(model))]
    # A heading with nothing over the hand numbers.
    return ["", *texts] if len(row) == len(model) - 1 and all(map(is_text, texts)) else texts

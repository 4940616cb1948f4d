"""An xlsx workbook as grids."""

import datetime
import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import Any

from hearts_cli.errors import MAX_FILE, HeartsError, NotFound, OverLimit, Unreadable, quoted, suggestion
from hearts_cli.names import fold
from hearts_cli.prose import listed
from hearts_cli.sheets.formulas import worked_out
from hearts_cli.sheets.grid import MOST_CELLS, Grid, lines_of, too_big

_LAST_ROW = 1_048_576
_RESAVE = "Open it in a spreadsheet and save it as xlsx or CSV."


def workbook_grids(data: bytes, wanted: str | None) -> tuple[list[Grid], list[str]]:
    """The sheet asked for, else every one that is not hidden; and what there is to say about that."""
    try:
        _check_archive(data)
        with warnings.catch_warnings():
            # openpyxl warns of styles and extensions that it drops, none of which holds a score.
            warnings.simplefilter("ignore")
            return _grids(data, wanted)
    except HeartsError:
        raise
    except Exception:
        # A damaged workbook fails anywhere in zipfile, zlib, the XML parser or openpyxl.
        raise Unreadable(f"This workbook is damaged, or is not one. {_RESAVE}") from None


def _check_archive(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
    if sum(member.file_size for member in members) > MAX_FILE:
        raise OverLimit(
            f"Unpacked, the workbook is larger than the limit of {MAX_FILE // 1_000_000} MB. "
            "Save the scores alone as CSV."
        )
    if not any(member.filename.startswith("xl/") for member in members):
        raise Unreadable(f"This is not an xlsx workbook. {_RESAVE}")


def _grids(data: bytes, wanted: str | None) -> tuple[list[Grid], list[str]]:
    from openpyxl import load_workbook

    written = load_workbook(io.BytesIO(data), read_only=True, keep_links=False)
    names = [sheet.title for sheet in written.worksheets]
    if wanted is None:
        chosen = [sheet.title for sheet in written.worksheets if sheet.sheet_state == "visible"]
    elif not (chosen := [name for name in names if fold(name) == fold(wanted)]):
        raise NotFound(f"There is no sheet {quoted(wanted)}.{suggestion(wanted, names)} It has {listed(names)}.")
    grids, saved = [], None
    for name in chosen:
        rows = _rows(written[name])
        if any(cell.startswith("=") for row in rows for cell in row):
            saved = saved or load_workbook(io.BytesIO(data), read_only=True, keep_links=False, data_only=True)
            rows = worked_out(list(_with_results(rows, _rows(saved[name]))))
        grids.append(Grid(name if len(names) > 1 else "", lines_of(rows)))
    hidden = [name for name in names if wanted is None and name not in chosen]
    return grids, [f"Left out the hidden sheet {name}; --sheet reads it." for name in hidden]


def _rows(sheet: Any) -> list[list[str]]:
    # Some programs record a sheet's size wrongly, which would cut off its last rows.
    sheet.reset_dimensions()
    rows, size = [], 0
    for row in sheet.iter_rows(values_only=True):
        size += len(row)
        rows.append([_text(value) for value in row])
        if size > MOST_CELLS or len(rows) > _LAST_ROW:
            raise too_big()
    return rows


def _text(value: object) -> str:
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ", "minutes").removesuffix(" 00:00")
    if value is None or isinstance(value, str | int | float | datetime.date | datetime.time | datetime.timedelta):
        return "" if value is None else str(value)
    # An array formula, of which only the saved result is any use.
    return "={}"


def _with_results(rows: Iterable[Sequence[str]], results: Iterable[Sequence[str]]) -> Iterator[list[str]]:
    """Each formula as the result saved with it. One with none is blank if others have theirs, else left to work out."""
    pairs = [list(zip_longest(row, saved, fillvalue="")) for row, saved in zip(rows, results, strict=False)]
    calculated = any(cell.startswith("=") and result not in ("", cell) for row in pairs for cell, result in row)
    for row in pairs:
        yield [result if result or (calculated and cell.startswith("=IF")) else cell for cell, result in row]

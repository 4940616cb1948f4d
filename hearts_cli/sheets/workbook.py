"""An xlsx, xls or ods workbook as grids."""

import datetime
import io
import re
import zipfile
import zlib

from hearts_cli.errors import MAX_FILE, NotFound, OverLimit, Unreadable, quoted, suggestion
from hearts_cli.names import fold
from hearts_cli.prose import listed
from hearts_cli.sheets.grid import Grid, check_size, lines_of

ZIPPED, OLD_EXCEL = WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_FORMULA = re.compile(rb'<c( r="\w+")([^<>]*)><f[^<>]*?(?:/>|>([^<]*)</f>)(?:<v ?/>|<v>([^<]*)</v>)?</c>')
_FILLED = re.compile(rb'<c r="([A-Z]{1,3})([0-9]{1,7})"[^<>]*(?<!/)>')


def workbook_grids(data: bytes, wanted: str | None) -> tuple[list[Grid], list[str]]:
    """The sheet asked for, else every one that is not hidden; and what there is to say about that."""
    from python_calamine import CalamineError, SheetTypeEnum, SheetVisibleEnum, load_workbook

    try:
        book = load_workbook(_faults_as_text(data) if data.startswith(ZIPPED) else io.BytesIO(data))
        sheets = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
        names = [each.name for each in sheets]
        if wanted is None:
            chosen = [each.name for each in sheets if each.visible == SheetVisibleEnum.Visible]
        elif not (chosen := [name for name in names if fold(name) == fold(wanted)]):
            raise NotFound(f"There is no sheet {quoted(wanted)}.{suggestion(wanted, names)} It has {listed(names)}.")
        grids = []
        for name in chosen:
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            check_size(sheet.total_height, sheet.total_height * sheet.total_width)
            rows = ([_text(cell) for cell in row] for row in sheet.to_python(skip_empty_area=False))
            grids.append(Grid(name if len(names) > 1 else "", lines_of(rows)))
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        remedy = "Open it in a spreadsheet and save it as xlsx or CSV."
        raise Unreadable("This workbook is damaged, has a password, or is not one.", remedy=remedy) from None
    hidden = [name for name in names if wanted is None and name not in chosen]
    return grids, [f"Left out the hidden sheet {name}; --sheet reads it." for name in hidden]


def _faults_as_text(data: bytes) -> io.BytesIO:
    """Calamine gives a blank for #REF! and for a formula with no saved result, and a blank would pass for 0."""
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(copy, "w") as patched:
        if sum(member.file_size for member in archive.infolist()) > MAX_FILE:
            limit = f"Unpacked, the workbook is larger than the limit of {MAX_FILE // 1_000_000} MB."
            raise OverLimit(limit, remedy="Save the scores alone as CSV.")
        parts = {name: archive.read(name) for name in archive.namelist()}
        uncalculated = b"fullCalcOnLoad" in parts.get("xl/workbook.xml", b"")
        for name, part in parts.items():
            patched.writestr(name, _worksheet(part, uncalculated) if name.startswith("xl/worksheets/") else part)
    copy.seek(0)
    return copy


def _worksheet(xml: bytes, uncalculated: bool) -> bytes:
    # Calamine makes room for every cell up to the furthest, so one stray cell could take all the memory.
    places = _FILLED.findall(xml)
    last_row = max((int(row) for _, row in places), default=0)
    check_size(0, last_row * max((26 ** (len(letters) - 1) for letters, _ in places), default=0))
    # A program that cannot calculate may save 0 as every result.
    placeholders = uncalculated and all(result in (b"", b"0") for *_, result in _FORMULA.findall(xml))

    def shown(cell: re.Match[bytes]) -> bytes:
        saved = b't="str"' in cell[2] or (cell[4] and not placeholders)
        return cell[0] if saved else b'<c%b t="str"><v>=%b</v></c>' % (cell[1], cell[3] or b"formula")

    return _FORMULA.sub(shown, xml.replace(b' t="e"', b' t="str"'))


def _text(cell: object) -> str:
    if isinstance(cell, datetime.datetime):
        return cell.isoformat(" ", "minutes").removesuffix(" 00:00")
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)

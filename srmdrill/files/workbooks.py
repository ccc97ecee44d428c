"""The cell values of an xlsx workbook, for `table_input`."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from xml.etree import ElementTree

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from srmdrill import limits
from srmdrill.errors import InputError

# The address of each cell that has content, in the form that every spreadsheet writes.
_ADDRESS = rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Za-z]+)(\d+)["'][^<>]*(?<!/)>"""
_CELL = rb"(?s)<((?:\w+:)?)c(\s[^<>]*|)(?<!/)>([^<]*(?:<(?!/?\1c[\s>])[^<]*)*+)</\1c>"
_FORMULA = rb"<(?:\w+:)?f[\s/>]"
_DAMAGED = (
    CalamineError,
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    RuntimeError,
    ValueError,
    ElementTree.ParseError,
)


def read_sheets(
    path: Path, data: bytes, uncalculated: str, percents: bool = False
) -> Iterator[tuple[str, Sequence[Sequence[object]]]]:
    """Each visible sheet's rows from the first, with its name if there are several."""
    try:
        book = CalamineWorkbook.from_filelike(
            _prepared(path, data, uncalculated.encode(), percents)
        )
        names = [
            sheet.name
            for sheet in book.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
        ]
        for name in names:
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            yield name if len(names) > 1 else "", sheet.to_python(skip_empty_area=False)
    except InputError:
        raise
    except _DAMAGED as error:
        raise InputError(f"{path}: the workbook is damaged. Save it again as xlsx.") from error


def _prepared(path: Path, data: bytes, uncalculated: bytes, percents: bool) -> io.BytesIO:
    """A copy that is safe to load, and in which each cell that calamine would misread is text."""
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(copy, "w") as target:
        if "xl/workbook.xml" not in source.namelist():
            raise InputError(f"{path}: this is not an xlsx workbook. Save it as xlsx or CSV.")
        if sum(entry.file_size for entry in source.infolist()) > limits.WORKBOOK_BYTES:
            raise InputError(
                f"{path}: unpacked, the workbook is over the limit of "
                f"{limits.WORKBOOK_BYTES // 2**20} MB."
            )
        files = {}
        for entry in source.infolist():
            with source.open(entry) as file:
                files[entry.filename] = file.read(entry.file_size)
        masks = _masks(files.get("xl/styles.xml", b"<none/>"), percents)
        # A program that cannot calculate stores 0 for each formula, and asks Excel to do it.
        is_pending = bool(re.search(rb"fullCalcOnLoad=.(1|true)", files["xl/workbook.xml"]))
        for name, content in files.items():
            if b"sheetData" in content:
                _check_extent(path, content)
                content = re.sub(rb""" t=["']e["']""", b' t="str"', content)  # such as #DIV/0!
                if masks or re.search(_FORMULA, content):
                    mend = partial(_mended, masks, is_pending, uncalculated)
                    content = re.sub(_CELL, mend, content)
            target.writestr(name, content)
    copy.seek(0)
    return copy


def _masks(styles: bytes, percents: bool) -> dict[bytes, str]:
    """By style, the number formats that pad an ID with zeros: 0000, 000-00-0000 or "S"0000.

    With `percents`, also those that show a percentage.
    """
    root = ElementTree.fromstring(styles)
    codes: dict[str | None, str] = {"9": "0%", "10": "0.00%"}  # built in
    codes |= {
        each.get("numFmtId"): re.sub(r'["\\]|;.*', "", each.get("formatCode", ""))
        for each in root.iterfind("{*}numFmts/*")
    }
    masks = (codes.get(each.get("numFmtId"), "") for each in root.iterfind("{*}cellXfs/*"))
    return {
        b"%d" % style: mask
        for style, mask in enumerate(masks)
        if re.fullmatch("[A-Za-z]{0,4}0[0-]{0,30}0", mask) or (percents and "%" in mask)
    }


def _mended(
    masks: dict[bytes, str], is_pending: bool, uncalculated: bytes, cell: re.Match[bytes]
) -> bytes:
    prefix, attributes, content = cell.groups()
    named = dict(re.findall(rb"""(\w+)=["']([^"']*)""", attributes))
    kind = named.get(b"t", b"n")
    stored = re.search(rb"<(?:\w+:)?(?:v|t)(?:\s[^<>]*|/)?>([^<]*)", content)
    value = stored[1].strip() if stored else b""
    is_stand_in = value in (b"", b"0") if is_pending else not (value or (stored and kind == b"str"))
    whole = re.fullmatch(rb"(\d{1,15})(?:\.0+)?", value)
    mask = masks.get(named.get(b"s", b"0"), "") if kind == b"n" else ""
    if is_stand_in and re.search(_FORMULA, content):
        text = uncalculated
    elif "%" in mask and re.fullmatch(rb"-?\d*\.?\d+([eE][-+]?\d+)?", value):
        text = b"%g%%" % (100 * float(value))
    elif whole and mask:
        text = _padded(whole[1].decode(), mask).encode()
    else:
        return cell[0]
    address = b' r="%b"' % named[b"r"] if b"r" in named else b""
    return b'<%bc%b t="str"><%bv>%b</%bv></%bc>' % (prefix, address, prefix, text, prefix, prefix)


def _padded(digits: str, mask: str) -> str:
    places = mask.count("0")
    digits = digits.zfill(places)
    first = len(digits) - places + 1  # the first place takes any digits that are left over
    return mask.replace("0", "{}").format(digits[:first], *digits[first:])


def _check_extent(path: Path, sheet: bytes) -> None:
    """calamine fills the whole rectangle, so one stray far cell could use up all memory."""
    rows = columns = 0
    for found in re.finditer(_ADDRESS, sheet):
        column = 0
        for letter in found[1].upper():
            column = 26 * column + letter - ord("A") + 1
        rows, columns = max(rows, int(found[2])), max(columns, column)
        if rows > limits.TABLE_ROWS or rows * columns > limits.TABLE_CELLS:
            raise InputError(
                f"{path}, cell {(found[1] + found[2]).decode()}: the table is over the limit of "
                f"{limits.TABLE_ROWS:,} rows or {limits.TABLE_CELLS:,} cells."
            )

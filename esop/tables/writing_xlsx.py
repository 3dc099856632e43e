"""A workbook of one sheet (ECMA-376), sent as its rows arrive.

openpyxl gives nothing until it has every row, and takes text that begins with = for a formula.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import product
from string import ascii_uppercase
from zipfile import ZIP_DEFLATED, ZipFile

from esop.tables.outbox import Outbox
from esop.tables.writing import CONTROLS, Value

_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f'xmlns="{_SCHEMAS}/spreadsheetml/2006/main"'
_LINKS = f"{_SCHEMAS}/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
_TEXT, _HEADING = 1, 2  # places in `cellXfs`
_PARTS = {
    "[Content_Types].xml": f"""<Types xmlns="{_SCHEMAS}/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="xml" ContentType="application/xml"/>
<Override PartName="/xl/workbook.xml" ContentType="{_TYPE}.sheet.main+xml"/>
<Override PartName="/xl/styles.xml" ContentType="{_TYPE}.styles+xml"/>
<Override PartName="/xl/worksheets/sheet1.xml" ContentType="{_TYPE}.worksheet+xml"/></Types>""",
    "_rels/.rels": f"""<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">
<Relationship Id="rId1" Type="{_LINKS}/officeDocument" Target="xl/workbook.xml"/>
</Relationships>""",
    "xl/_rels/workbook.xml.rels": f"""<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">
<Relationship Id="rId1" Type="{_LINKS}/worksheet" Target="worksheets/sheet1.xml"/>
<Relationship Id="rId2" Type="{_LINKS}/styles" Target="styles.xml"/></Relationships>""",
    "xl/styles.xml": f"""<styleSheet {_MAIN}><fonts count="2">
<font><sz val="11"/><name val="Calibri"/></font>
<font><b/><sz val="11"/><name val="Calibri"/></font></fonts><fills count="2">
<fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>
</fills><borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="3"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>
<xf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
<xf numFmtId="49" fontId="1" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"
applyAlignment="1"><alignment vertical="top" wrapText="1"/></xf></cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>""",
}
_WORKBOOK = f"""<workbook {_MAIN} xmlns:r="{_LINKS}"><bookViews><workbookView/></bookViews>
<sheets><sheet name="{{title}}" sheetId="1" r:id="rId1"/></sheets></workbook>"""
_SHEET_START = f"""<worksheet {_MAIN}><sheetViews><sheetView workbookViewId="0">
<pane xSplit="1" ySplit="1" topLeftCell="B2" activePane="bottomRight" state="frozen"/>
</sheetView></sheetViews><sheetFormatPr defaultColWidth="14" defaultRowHeight="15"/>
<cols><col min="1" max="1" width="36" customWidth="1"/></cols><sheetData>"""
_NOT_IN_TITLES = re.compile(r"[\[\]:*?/\\'\U00010000-\U0010ffff]")
_LIKE_AN_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")  # Excel reads _x0041_ as A


def write_xlsx(
    title: str, header: Sequence[str], rows: Iterable[Sequence[Value]]
) -> Iterator[bytes]:
    """The header and the first column stay in view. Each row is as long as the header."""
    title = _NOT_IN_TITLES.sub(" ", title)[:31].strip() or "1"
    letters = ["".join(each) for n in (1, 2, 3) for each in product(ascii_uppercase, repeat=n)]
    letters, outbox = letters[: len(header)], Outbox()
    with ZipFile(outbox, "w", ZIP_DEFLATED) as archive:
        for name, text in _PARTS.items():
            archive.writestr(name, text)
        archive.writestr("xl/workbook.xml", _WORKBOOK.format(title=_escaped(title)))
        with archive.open("xl/worksheets/sheet1.xml", "w") as sheet:
            sheet.write((_SHEET_START + _row(1, letters, header, _HEADING)).encode())
            for number, row in enumerate(rows, start=2):
                sheet.write(_row(number, letters, row, _TEXT).encode())
                if chunk := outbox.take():
                    yield chunk
            sheet.write(b"</sheetData></worksheet>")
    yield outbox.take()


def _row(number: int, letters: list[str], values: Sequence[Value], style: int) -> str:
    cells = [
        f'<c r="{letter}{number}" s="{style}" t="inlineStr"><is><t>{_escaped(value)}</t></is></c>'
        if isinstance(value, str)
        else f'<c r="{letter}{number}"><v>{value}</v></c>'
        for letter, value in zip(letters, values, strict=True)
        if value not in (None, "")
    ]
    return f'<row r="{number}">{"".join(cells)}</row>'


def _escaped(text: str) -> str:
    return escape(_LIKE_AN_ESCAPE.sub("_x005F_", CONTROLS.sub(" ", text)))

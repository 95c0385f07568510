"""Workbooks with a sheet whose XML is written by hand, as no spreadsheet program would save it."""

import io
import zipfile
from functools import cache

import openpyxl

SHEET = "xl/worksheets/sheet1.xml"


@cache
def _blank():
    openpyxl.Workbook().save(buffer := io.BytesIO())
    with zipfile.ZipFile(buffer) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def row(*texts):
    return "<row>" + "".join(f'<c t="inlineStr"><is><t>{text}</t></is></c>' for text in texts) + "</row>"


def workbook(rows, after="", before=""):
    """`after` follows the rows inside the sheet, and `before` precedes the sheet."""
    namespace = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    sheet = f'{before}<worksheet xmlns="{namespace}"><sheetData>{rows}</sheetData>{after}</worksheet>'
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in (_blank() | {SHEET: sheet}).items():
            archive.writestr(name, data)
    return buffer.getvalue()

"""Prints the first sheet of a workbook as openpyxl reads it: a line a row, and each cell with its kind."""

import sys

import openpyxl
from openpyxl.utils.escape import unescape


def shown(cell):
    if cell.value is None:
        return "NULL"
    if cell.data_type == "s":
        return "text:" + unescape(cell.value).encode("unicode_escape").decode()
    return {"n": "number", "d": "date", "b": "boolean", "f": "formula"}[cell.data_type] + f":{cell.value}"


for row in openpyxl.load_workbook(sys.argv[1]).active.iter_rows():
    print("|".join(map(shown, row)))

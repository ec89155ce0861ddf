"""No browser here is as old as iOS 15.4, so the tempting features that it lacks are listed."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]

TOO_NEW = {
    "static/**/*.js": r"\.(requestSubmit|checkVisibility|showPopover|hidePopover|showPicker"
    r"|toSorted|toReversed|toSpliced|groupBy|withResolvers|fromAsync|canParse)\("
    r"|AbortSignal\.(timeout|any)|\(\?<[=!]|\bstatic ?\{|\.(keys|values|entries)\(\)\.[a-z]",
    "static/*.css": r"color-mix\(|light-dark\(|\bsubgrid\b|@starting-style|@scope|@property|&"
    r"|:user-(in)?valid|@media[^{]*[<>]|\dr?lh\b",
    "templates/**/*.html": r"<search\b|\bcommandfor=|type=\"importmap\"",
}


@pytest.mark.parametrize("pattern", TOO_NEW)
def test_nothing_needs_more_than_ios_15_4(pattern):
    files = list(ROOT.glob(pattern))
    assert files
    found = {
        (file.name, used[0])
        for file in files
        for used in re.finditer(TOO_NEW[pattern], file.read_text(encoding="utf-8"))
    }
    assert found == set()

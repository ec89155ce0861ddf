import pytest

from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.typed import read_number


@pytest.mark.parametrize(
    ("typed", "number"), [(" 7 ", 7), ("+007", 7), ("−12", -12), ("-0", 0), ("0" * 400 + "3", 3)]
)
def test_a_number_is_read_as_people_type_it(typed, number):
    assert read_number(typed) == number


@pytest.mark.parametrize("typed", ["9.5", "9,5", "9½", "9 ½", "9 1/2", "9,50"])
def test_a_half_has_many_spellings(typed):
    assert read_number(typed, halves=True) == 9.5


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("ten", "not a number"),
        ("1_0", "not a number"),
        ("1e3", "not a number"),
        ("-", "not a number"),
        ("1.000", "whole number"),
        ("9" * 400, "1,000,000"),
        ("1000001", "1,000,000"),
    ],
)
def test_anything_else_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_number(typed)

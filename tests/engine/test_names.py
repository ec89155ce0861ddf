import pytest

from scorekeeper.engine.names import Names, clean_name, typed_name
from scorekeeper.engine.refusal import Refusal


def test_white_space_is_trimmed_and_collapsed():
    assert clean_name("  Ana \t María ", "name") == "Ana María"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (" ", "Enter a name"),
        ("\u200b", "Enter a name"),
        ("A\0na", "control character"),
        ("A\u202ena", "control character"),
        ("\ud800", "control character"),
        ("x" * 41, "the limit is 40"),
    ],
    ids=ascii,
)
def test_a_bad_name_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        clean_name(typed, "name")


@pytest.mark.parametrize(("one", "other"), [("Jose\u0301", "JOSÉ"), ("Strauß", "STRAUSS")])
def test_two_spellings_of_one_name_cannot_share_a_table(one, other):
    with pytest.raises(Refusal, match="at the table already"):
        Names().joined_by(one, "name").joined_by(other, "name")


ENGLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0065\U000e006e\U000e0067\U000e007f"
WALES = "\U0001f3f4\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f"


@pytest.mark.parametrize(
    "pair",
    [
        *(("Ana", f"A{unseen}na") for unseen in "\u200b\u200c\u200d\u200e\u00ad\u2060\ufeff\u034f"),
        *(("O'Neil", f"O{apostrophe}Neil") for apostrophe in "\u2019\u2018\u02bc\u00b4`"),
        ("Ana", "Ana \u3164"),
        ("Ana Li", "Ana \u200b Li"),
        ("José", "Jose\u200b\u0301"),
        ("Ann-Li", "Ann\u2011Li"),
        ("\u2764", "\u2764\ufe0f"),
        ("علی", "علی\u200c"),
    ],
    ids=ascii,
)
def test_lookalikes_are_refused_when_typed_but_replay(pair):
    names = Names().joined_by(pair[0], "name").joined_by(pair[1], "name")
    with pytest.raises(Refusal, match="at the table already") as refused:
        names.check_typed("name")
    assert refused.value.seat == 1


@pytest.mark.parametrize(
    "pair",
    [
        ("گل\u200cمینو", "گلمینو"),
        ("क्\u200dष", "क्ष"),
        ("അവന്\u200d", "അവന്"),
        ("👩\u200d🍳", "👩🍳"),
        ("\u2764\ufe0f\u200d🔥", "\u2764\ufe0f🔥"),
        (ENGLAND, WALES),
        ("José", "Jose"),
    ],
    ids=ascii,
)
def test_names_that_are_drawn_differently_are_kept_whole_and_apart(pair):
    names = Names(typed_name(name, "name") for name in pair)
    names.check_typed("name")
    assert names == pair


@pytest.mark.parametrize(
    "blank", ["\u3164", "\uffa0", "\u115f\u1160", "\u2800 \u2800", "\u0301", "\ufe0f"], ids=ascii
)
def test_a_blank_name_is_refused_when_typed_but_replays(blank):
    assert Names().joined_by(blank, "name") == (blank,)
    with pytest.raises(Refusal, match="blank"):
        typed_name(blank, "name")

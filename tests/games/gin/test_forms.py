import pytest

ANA = ["9S", "KS", "4H", "5H", "6H", "9D", "KD", "2C", "9C", "KC"]
BEN = ["AS", "2S", "3S", "4H", "8H", "JH", "4D", "JD", "6C", "JC"]


@pytest.mark.parametrize(
    ("typed", "field", "cause"),
    [
        ({"deadwood-0": ["11"], "deadwood-1": ["30"]}, "deadwood-0", "the limit is 10"),
        ({"cards-0": ANA, "cards-1": BEN}, "cards-1", "Both hands can’t hold 4♥"),
    ],
    ids=["a knock over the limit", "a card in both hands"],
)
def test_bad_input_is_refused_beside_its_field_with_nothing_lost(phone, typed, field, cause):
    session = phone.start("gin", "Ana", "Ben")
    typed = {"knocker": ["0"], **typed}
    answer = phone.post(phone.get(session).entry_form("knock"), typed)
    assert answer.status == 422
    assert cause in answer.html.select_one(f"#knock-{field}-error:not(.fold:not([open]) *)").text
    assert {name: answer.entry_form("knock").fields.getlist(name) for name in typed} == typed
    assert phone.stored(session)["entries"] == []

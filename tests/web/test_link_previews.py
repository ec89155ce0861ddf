import pytest
from sqlmodel import select

from scorekeeper.storage.tables import GuestRow, MemberRow

IMESSAGE = "Mozilla/5.0 (Macintosh) Safari/601.2.4 facebookexternalhit/1.1 Facebot Twitterbot/1.0"
PREVIEWS = (
    IMESSAGE,
    "WhatsApp/2.23.20.0 A",
    "TelegramBot (like TwitterBot)",
    "Slackbot-LinkExpanding 1.0",
    "Mozilla/5.0 (compatible; Discordbot/2.0)",
    "Mozilla/5.0 (Windows NT 6.1; WOW64) SkypeUriPreview Preview/0.5",
)


def test_a_preview_lets_nobody_in_and_names_nothing(phone, new_phone, database, group_link):
    session, fetcher = phone.start("plain", "Quirina", "Ben"), new_phone()
    for link in (group_link, phone.link(session, "score")):
        for agent in PREVIEWS:
            page = fetcher.get(link, User_Agent=agent)
            assert (page.status, page.headers.get("Set-Cookie")) == (200, None), agent
            assert not any(word in page.text for word in ("Quirina", "Friends", link[6:]))
        assert fetcher.get(link, Sec_Purpose="prefetch;prerender").status == 403
        assert fetcher.client.head(link).status_code == 200
    with database.reading() as db:
        assert [len(db.exec(select(table)).all()) for table in (MemberRow, GuestRow)] == [1, 0]


@pytest.mark.parametrize(
    "agent", ["", "curl/8.5.0", "scorebot/1", "Mozilla/5.0 (Linux; Android 10; CUBOT X30) WA4A/2"]
)
def test_scripts_and_phones_get_in_with_one_redirect(new_phone, group_link, agent):
    phone = new_phone()
    assert phone.get(group_link, User_Agent=agent).location == "/"
    assert phone.get("/").status == 200


def test_a_person_taken_for_a_preview_can_go_on(new_phone, group_link):
    phone = new_phone()
    button = phone.get(group_link, User_Agent=IMESSAGE).html.select_one("main .primary")
    assert phone.get(group_link + button["href"], User_Agent=IMESSAGE).location == "/"

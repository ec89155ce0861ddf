"""What a phone without JavaScript does on the history's and the players' pages."""


def details_form(phone, session):
    return phone.get(f"{session}/details").form("[data-action=details]")


def edit_details(phone, session, **values):
    answer = phone.post(details_form(phone, session), values)
    assert answer.status == 303, answer.alerts


def move_to_bin(phone, session):
    return phone.post(phone.get(f"{session}/details").form("[data-action=bin]"))


def empty_bin_form(phone):
    return phone.get("/history/bin").form("[data-action=empty-bin]")


def empty_the_bin(phone):
    answer = phone.post(empty_bin_form(phone))
    assert "The bin is empty." in phone.get(answer.location).text


def listed(page):
    return [title.get_text() for title in page.html.select(".session-card strong")]


def player_page(phone, name):
    return phone.get("/players").html.find("strong", string=name).parent["href"]


def rename_from_a_page_left_open(phone):
    """The newest player is merged away, another is added, and the first one's form is sent."""
    phone.start("plain", "Old", "Other")
    phone.start("plain", "Other", "Newest")
    page = phone.get(player_page(phone, "Newest"))
    into = player_page(phone, "Old").rpartition("/")[2]
    assert phone.confirm(page.form("[data-action=merge]"), {"into": into}).status == 303
    phone.start("plain", "Other", "Added")
    return phone.post(page.form("[data-action=rename]"), {"name": "Mistaken"})

"""Starting and deleting groups."""

from urllib.parse import urlsplit


def signed_up(phone, name="Club"):
    answer = phone.post(phone.get("/groups/new").form(), {"name": name})
    assert answer.status == 303, answer.alerts
    return phone


def link_of(phone):
    return urlsplit(phone.get("/group").tree.css_first("[data-link=group]").attrs["href"]).path


def delete_group(phone, name):
    return phone.post(phone.get("/group/delete").form(), {"name": name})

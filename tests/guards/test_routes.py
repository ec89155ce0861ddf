"""Every route and method in Flask's URL map, tried by every kind of phone."""

from types import SimpleNamespace
from urllib.parse import urlencode

import pytest
from flask import session as cookie
from flask_wtf.csrf import generate_csrf

from tests.guards.links import groups, key_of, replace_link
from tests.guards.routes import (
    ADMITS,
    ANY_GROUP,
    ANYONE,
    FIELDS,
    MEMBERS,
    NEED_THE_KEY,
    SCORERS,
    SPECTATORS,
    WATCHERS,
    arguments,
)
from tests.support.phones import per_seat
from tests.support.sign_up import signed_up
from tests.support.tournaments import Organiser

PLAYERS, TITLE = ("Quirina", "Xaverl"), "Whitsun"
VARIANT = "Zwicker"
ENTRANTS, CUP = ("Ysolde", "Wendelin"), "Lammas"
NO_TOKEN = "This form can’t be accepted"
POSTS = [route for route in ADMITS if route.startswith("POST")]


@pytest.fixture(scope="module")
def app(server):
    return server.app


def phone_with_token(server, app):
    """No page gives a stranger a token, and without one the access check is never reached."""
    phone = server.stranger()
    with app.test_request_context():
        phone.token, secret = generate_csrf(), cookie["csrf_token"]
    with phone.client.session_transaction() as own:
        own["csrf_token"] = secret
    return phone


@pytest.fixture(scope="module")
def group(server, app):
    phones = {name: phone_with_token(server, app) for name in sorted(ANYONE)}
    phones["replaced group link"].opening(server.group_link)
    ((name, link),) = groups(server, "rotate", "Friends").items()
    member = phones["member"].opening(link)
    phones["another session"].opening(member.link(member.start("plain", "Cy", "Dora"), "score"))
    signed_up(phones["another group"])
    return SimpleNamespace(name=name, phones=phones)


@pytest.fixture(scope="module")
def scenes(group):
    """The last one, for as long as no test has changed it."""
    return []


@pytest.fixture
def scene(group, scenes, stored):
    scene = scenes.pop() if scenes else new_scene(group)
    stored.mark()
    yield scene
    if not stored.changed:
        scenes.append(scene)


def new_scene(group):
    member = group.phones["member"]
    session = member.start("plain", *PLAYERS, title=TITLE, zero_sum="y", variant=VARIANT)
    member.record(session, "round", per_seat("scores", [3, -3]))
    replaced = member.link(session, "score")
    group.phones["replaced session link"].opening(replaced)
    replace_link(member, session, "score")
    links = [member.link(session, kind) for kind in ("score", "watch")]
    group.phones["score link"].opening(links[0])
    group.phones["watch link"].opening(links[1])
    group_key = member.get("/group").html.select_one("[data-link]")["href"].rpartition("/")[2]
    organiser, ranking_link, table_link = new_tournament(group)
    return SimpleNamespace(
        session=session,
        tournament=organiser.path,
        ticket=member.get(session).form("[data-action=undo]").fields.to_dict(),
        player_id=int(member.get(f"{session}/players").form().action.rpartition("/")[2]),
        variant_id=int(member.get(f"{session}/details").form("[data-action=move]").fields["own"]),
        replaced_key=key_of(replaced),
        who_may_see={
            **dict.fromkeys((*PLAYERS, TITLE, VARIANT), WATCHERS),
            **dict.fromkeys(map(key_of, links), SCORERS),
            **dict.fromkeys((*ENTRANTS, CUP), SPECTATORS),
            **dict.fromkeys(
                (group.name, group_key, *map(key_of, (ranking_link, table_link))), MEMBERS
            ),
        },
    )


def new_tournament(group):
    phones = group.phones
    organiser = Organiser.starting(phones["member"], "gin", ENTRANTS, title=CUP)
    (table,) = organiser.draw()
    phones["replaced ranking link"].opening(organiser.ranking_link)
    organiser.do("replace-link")
    links = organiser.ranking_link, organiser.phone.link(table, "score")
    phones["ranking link"].opening(links[0])
    phones["table link"].opening(links[1])
    return organiser, *links


def path_of(app, endpoint, scene):
    values = arguments(endpoint, scene)
    rule = next(app.url_map.iter_rules(endpoint))
    return app.url_map.bind("").build(endpoint, {name: values[name] for name in rule.arguments})


def send(phone, method, path, fields=None):
    body = urlencode(fields).encode() if method == "POST" else None
    return phone.request(path, body, method=method)


def test_every_route_says_whom_it_admits(app):
    routes = [
        f"{method} {rule.endpoint}"
        for rule in app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
    ]
    assert sorted(routes) == sorted([*ADMITS, *NEED_THE_KEY])


def test_every_page_of_a_group_declares_that_it_is_one(app):
    """Else a link to it would lead to whichever group the phone has opened last."""
    views = app.view_functions.items()
    declared = {f"GET {endpoint}" for endpoint, view in views if hasattr(view, "names_group")}
    of_a_group = {route for route in ADMITS if ADMITS[route] == ANY_GROUP} - set(POSTS)
    on_the_way_home = {"GET home.show", "GET join.paste", "GET rules.index", "GET rules.show"}
    assert declared == of_a_group | on_the_way_home


@pytest.mark.parametrize("route", ADMITS)
@pytest.mark.slow
def test_a_route_admits_only_those_it_should(app, group, scene, stored, route):
    method, endpoint = route.split()
    path = path_of(app, endpoint, scene)
    # With a good revision and key, or the form would be turned away as stale whoever sent it.
    fields = scene.ticket | FIELDS.get(endpoint, {})
    for who in sorted(ANYONE, key=lambda who: (who in ADMITS[route], who in MEMBERS, who)):
        phone, admitted = group.phones[who], who in ADMITS[route]
        answer = send(phone, method, path, fields | {"csrf_token": phone.token})
        assert answer.status in ((200, 303, 409, 422) if admitted else (403, 404)), who
        if not admitted:
            assert "scan the QR code" in answer.text, who  # and so not for its token
        if not admitted or method == "GET":
            assert not stored.changed, who
        if not admitted and method == "GET":
            assert send(phone, "HEAD", path).status == answer.status, who
        shown = f"{answer.headers}{answer.text}"
        for secret, may_see in scene.who_may_see.items():
            assert secret not in shown or (admitted and who in may_see), (who, secret)


@pytest.mark.parametrize(
    "route", [route for route in ADMITS if ADMITS[route] <= WATCHERS | SPECTATORS]
)
@pytest.mark.slow
def test_an_outsider_cannot_tell_whether_the_session_exists(app, group, scene, route):
    method, endpoint = route.split()
    phone, path = group.phones["another group"], path_of(app, endpoint, scene)
    other = path.replace(scene.session, "/s/" + "0" * 24)
    other = other.replace(scene.tournament, "/t/" + "0" * 24)
    other = other.replace(f"/games/{scene.variant_id}", "/games/999999")
    real, made_up = (
        send(phone, method, tried, {"csrf_token": phone.token}) for tried in (path, other)
    )
    assert (real.status, real.content) == (made_up.status, made_up.content)


@pytest.mark.parametrize("route", POSTS)
@pytest.mark.slow
def test_a_post_needs_the_phones_own_token(app, group, scene, stored, route):
    path = path_of(app, route.split()[1], scene)
    for fields in ({}, {"csrf_token": group.phones["no link"].token}):
        answer = send(group.phones["member"], "POST", path, fields)
        assert (answer.status, NO_TOKEN in answer.text, stored.changed) == (403, True, False)


@pytest.mark.parametrize("route", NEED_THE_KEY)
@pytest.mark.slow
def test_no_cookie_opens_a_route_that_needs_the_key(app, group, scene, stored, route):
    for phone in group.phones.values():
        answer = send(
            phone, "POST", path_of(app, route.split()[1], scene), {"csrf_token": phone.token}
        )
        assert (answer.status, stored.changed) == (403, False)


@pytest.mark.slow
def test_other_methods_do_nothing(app, group, scene, stored):
    for rule in app.url_map.iter_rules():
        path = path_of(app, rule.endpoint, scene)
        assert send(group.phones["no link"], "OPTIONS", path).content == b""
        assert send(group.phones["member"], "DELETE", path).status == 405
    assert not stored.changed


@pytest.mark.parametrize("junk", ["9" * 5000, "%00", "%ff%0a"], ids=["digits", "NUL", "no UTF-8"])
@pytest.mark.slow
def test_junk_in_an_address_is_not_found(app, group, scene, stored, junk):
    member = group.phones["member"]
    for route in ADMITS:
        method, endpoint = route.split()
        parts = path_of(app, endpoint, scene).split("/")
        # The first part, and the version of a static file, name nothing.
        for at in range(3 if endpoint == "static" else 2, len(parts)):
            path = "/".join([*parts[:at], junk, *parts[at + 1 :]])
            answer = send(member, method, path, {"csrf_token": member.token})
            assert answer.status == 404, (route, at)
    assert not stored.changed

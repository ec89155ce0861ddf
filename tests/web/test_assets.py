import gzip
import json
from urllib.parse import urljoin

from scorekeeper.settings import ASSETS


def assets(page):
    return [tag.get("src") or tag["href"] for tag in page.html.select("script[src], link[href]")]


def test_static_files_are_compressed_and_cached_for_good(phone, new_phone):
    for path in assets(phone.get(phone.start("blitz", "Ana", "Ben"))):
        answer = new_phone().get(path, Accept_Encoding="gzip")
        assert {"max-age=31536000", "immutable"} <= set(answer.headers["Cache-Control"].split(", "))
        assert "Set-Cookie" not in answer.headers
        if path.endswith((".js", ".css")):
            assert gzip.decompress(answer.content) == new_phone().get(path).content


def test_our_scripts_and_styles_go_without_comments_and_htmx_goes_unchanged(phone):
    for name, comment in (("style.css", "/* Basics */"), ("js/outbox.js", "// The state")):
        assert comment in (ASSETS / "static" / name).read_text("utf-8")
        assert comment not in phone.get(f"/static/any/{name}").text
    htmx = "vendor/htmx/htmx.min.js"
    assert phone.get(f"/static/any/{htmx}").content == (ASSETS / "static" / htmx).read_bytes()


def test_a_file_under_another_version_is_served_but_not_kept(phone):
    answer = phone.get("/static/old/style.css")
    assert (answer.status, "immutable" in answer.headers["Cache-Control"]) == (200, False)


def test_pages_are_compressed_and_never_kept(phone):
    headers = phone.get("/", Accept_Encoding="gzip").headers
    assert (headers["Content-Encoding"], headers["Cache-Control"]) == ("gzip", "no-store")


def test_the_manifest_starts_at_home_and_its_icons_exist(phone):
    path = phone.get("/").html.select_one("[rel=manifest]")["href"]
    manifest = json.loads(phone.get(path).content)
    assert urljoin(path, manifest["start_url"]) == "/"
    assert [phone.get(urljoin(path, icon["src"])).status for icon in manifest["icons"]] == [
        200,
        200,
    ]


def test_no_type_is_left_to_the_system(phone, monkeypatch):
    monkeypatch.setattr("mimetypes.guess_type", lambda *_: ("text/plain", None))
    for file in (ASSETS / "static").rglob("*.*"):
        answer = phone.get(f"/static/any/{file.relative_to(ASSETS / 'static')}")
        kind = answer.headers["Content-Type"].split(";")[0]
        assert kind != "text/plain"
        assert (kind == "text/javascript") == (file.suffix == ".js")

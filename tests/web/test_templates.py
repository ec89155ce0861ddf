from jinja2 import nodes

from scorekeeper.settings import ASSETS
from scorekeeper.web.templates import compile_declared
from tests.support.phones import per_seat


def test_no_template_reads_the_request(app):
    """Views pass in what a template needs."""
    used = {
        (file.name, node.name)
        for file in (ASSETS / "templates").rglob("*.html")
        for node in app.jinja_env.parse(file.read_text("utf-8")).find_all(nodes.Name)
    }
    assert ("setup.html", "form") in used
    assert [use for use in used if use[1] in ("request", "g", "config")] == []


def test_after_a_start_a_save_compiles_only_its_games_own_parts(app, phone, monkeypatch):
    session, loaded = phone.start("plain", "Ana", "Ben"), []
    get_source = app.jinja_loader.get_source
    monkeypatch.setattr(
        app.jinja_loader, "get_source", lambda *given: loaded.append(given[1]) or get_source(*given)
    )
    app.jinja_env.cache.clear()
    compile_declared(app)
    assert "setup.html" not in loaded
    loaded.clear()
    form = phone.get(session).entry_form("round")
    assert phone.post(form, per_seat("scores", [1, 2]), HX_Request="true").status == 200
    parts = {"components/total.html", "components/nothing.html", "entries/finish.html"}
    assert {name for name in loaded if not name.startswith("games/plain/")} <= parts

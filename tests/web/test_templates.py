from jinja2 import nodes

from scorekeeper.settings import ASSETS


def test_no_template_reads_the_request(app):
    """Views pass in what a template needs."""
    used = {
        (file.name, node.name)
        for file in (ASSETS / "templates").rglob("*.html")
        for node in app.jinja_env.parse(file.read_text("utf-8")).find_all(nodes.Name)
    }
    assert ("setup.html", "form") in used
    assert [use for use in used if use[1] in ("request", "g", "config")] == []

"""Making, replacing and following links."""

from urllib.parse import urljoin, urlsplit

from click.testing import CliRunner

from scorekeeper.cli import main


def run_groups(server, *arguments):
    flags = ["--data-dir", str(server.data_dir), "--host", "127.0.0.1"]
    return CliRunner().invoke(main, ["groups", *arguments, *flags], catch_exceptions=False)


def groups(server, *arguments):
    """Run `scorekeeper groups`. Gives the path of each link that it prints, by the group's name."""
    result = run_groups(server, *arguments)
    assert result.exit_code == 0, result.stderr
    lines = (line.split("\t") for line in result.stdout.splitlines())
    return {name: urlsplit(url).path for name, url in lines}


def key_of(link):
    return link.removeprefix("/join/")


def replace_link(member, session, kind):
    assert member.post(member.get(f"{session}/share").form(f"[action$={kind}]")).status == 303


def crawl(phone, start, within="/", shape=str):
    """Every page and download that links lead to, as (path, answer); one of each `shape`."""
    waiting, seen = [start], {shape(start)}
    for path in waiting:
        answer = phone.get(path)
        assert answer.status < 400, path
        yield path, answer
        if not answer.headers["Content-Type"].startswith("text/html"):
            continue
        for anchor in answer.tree.css("a[href]:not([hreflang])"):
            target = urljoin(path, anchor.attrs["href"]).partition("#")[0]
            if target.startswith(within) and shape(target) not in seen:
                seen.add(shape(target))
                waiting.append(target)

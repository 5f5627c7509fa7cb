"""The page on a public server: through Caddy, over HTTPS, and under a sub-path."""

import re
import shutil
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect
from web.proxy import caddy, free_port

from page.hosting import FileHost
from page.pages import (
    button,
    expect_score,
    expect_status,
    go_home,
    join,
    start,
    take_turns,
)

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not shutil.which("caddy"), reason="no caddy: install it from Debian"),
]


@pytest.fixture
def public(own_server, tmp_path):
    port = free_port()
    url = f"https://localhost:{port}/play"
    server = own_server("--public", url, limits={"NEW_MATCHES_AN_HOUR": 1})
    with caddy(tmp_path, port, server.port):
        yield SimpleNamespace(url=f"{url}/")


def test_two_browsers_play_a_match_and_a_limit_is_explained(public, visitor):
    ann, ben = (visitor(public, phone=it, ignore_https_errors=True) for it in (False, True))
    sockets = []
    ben.on("websocket", lambda socket: sockets.append(socket.url))
    link = start(ann, "Invite a friend").get_by_label("Invitation link")
    expect(link).to_have_value(re.compile(f"^{public.url}m/"))
    join(ben, link.input_value())
    expect(ann.locator("#about-1")).to_have_text("Online")  # Only a socket can tell her that.
    take_turns((ann, ben), "a1 a2 b1 b2 c1")
    button(ben, "Rematch").click()
    take_turns((ben, ann), "b2 a1")
    expect_status(ben, "Your turn")
    expect_score(ben, 2, 0)
    assert {url.partition("api/")[0] for url in sockets} == {public.url.replace("https", "wss")}

    go_home(ben)
    button(ben, "Invite a friend").click()
    expect(ben.get_by_role("alert")).to_contain_text("too many new matches: try again in")


def test_a_site_that_names_a_server_invites_a_friend_there(public, site, visitor, tmp_path):
    folder = shutil.copytree(site, tmp_path / "site", ignore=shutil.ignore_patterns("runtime"))
    page = (site / "index.html").read_text(encoding="utf-8")
    named = re.sub('(name="server" content=")[^"]*', rf"\1{public.url[:-1]}", page)
    (folder / "index.html").write_text(named, encoding="utf-8")
    with FileHost(folder) as host:
        ann = start(
            visitor(host, phone=True, ignore_https_errors=True), "Invite a friend", "Gomoku"
        )
        expect(ann.get_by_label("Invitation link")).to_have_value(re.compile(f"^{public.url}m/"))
        assert ann.locator("html").evaluate("({scrollHeight}) => scrollHeight") == 640
        expect(ann.locator("#game-title, #name-0")).to_have_text(["Gomoku", "Ann"])
        ann.go_back()
        expect(button(ann, "Play by message")).to_be_visible()

"""A smoke test in Firefox. Playwright drives only its own build, so this speaks WebDriver BiDi."""

import json
import re
import subprocess
from itertools import count

import pytest
from websockets.sync.client import connect

from godeps.render import Style
from godeps.render.explorer import render_html
from tests.support.explorer import service

ENTER = "\ue007"
# The page needs no network, and Firefox's own services must not use it either.
PREFERENCES = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "ui.prefersReducedMotion": 1,
}


class Firefox:
    def __init__(self, socket):
        self.socket, self.ids, self.log = socket, count(), []
        self.call("session.new", capabilities={})
        self.context = self.call("browsingContext.create", type="tab")["context"]
        self.call("session.subscribe", events=["log.entryAdded"], contexts=[self.context])

    def call(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.ids), "method": method, "params": params}))
        while (message := json.loads(self.socket.recv(120)))["type"] == "event":
            self.log.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def until(self, expression):
        """Return the value of an expression once it is truthy, or else its last one."""
        waiting = f"""(async () => {{
            const stage = document.getElementById("stage");
            const value = () => stage.ariaBusy === "false" && ({expression});
            for (let n = 0; n < 400 && !value(); n++) await new Promise(go => setTimeout(go, 50));
            return JSON.stringify(value() ?? null);
        }})()"""
        target = {"context": self.context}
        answer = self.call("script.evaluate", expression=waiting, target=target, awaitPromise=True)
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def shows(self, selector, text):
        found = f"[...document.querySelectorAll({selector!r})]"
        return self.until(f"{found}.some(e => e.checkVisibility() && e.textContent === {text!r})")

    def act(self, kind, actions):
        source = {"type": kind, "id": kind, "actions": actions}
        self.call("input.performActions", context=self.context, actions=[source])

    def type(self, text):
        self.act("key", [{"type": way, "value": k} for k in text for way in ("keyDown", "keyUp")])

    def click(self, selector):
        box = self.until(f"document.querySelector({selector!r})?.getBoundingClientRect()")
        x, y = round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)
        presses = [{"type": way, "button": 0} for way in ("pointerDown", "pointerUp")]
        self.act("pointer", [{"type": "pointerMove", "x": x, "y": y}, *presses])


@pytest.fixture
def browser(firefox, tmp_path):
    lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in PREFERENCES.items())
    (profile := tmp_path / "profile").mkdir()
    (profile / "user.js").write_text("".join(lines))
    command = [firefox, "--headless", "--no-remote", "--profile", profile]
    with subprocess.Popen(
        [*command, "--remote-debugging-port=0"], stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            found = (re.search(r"BiDi listening on (\S+)", line) for line in process.stderr)
            with connect(f"{next(filter(None, found))[1]}/session", proxy=None) as socket:
                yield Firefox(socket)
        finally:
            process.kill()


def test_the_map_search_the_picture_and_history_work(browser, tmp_path):
    (page := tmp_path / "graph.html").write_text(render_html(service(), Style()), encoding="utf-8")
    browser.call(
        "browsingContext.navigate", context=browser.context, url=page.as_uri(), wait="complete"
    )
    browser.click('#map [aria-label="Open store"]')
    assert browser.shows("#map .name", "sql")
    browser.type(f"/Conn{ENTER}")
    assert browser.shows("#panel-title", "driver.Conn")
    assert browser.shows('#map [data-lit="main"]', "Conn")
    browser.type("m")
    assert browser.shows("#lights text", "Pool")
    browser.call("browsingContext.traverseHistory", context=browser.context, delta=-1)
    assert browser.shows("#map .name", "Conn")
    browser.click('[popovertarget="menu-packages"]')
    assert browser.shows(":popover-open .name", "web")
    assert browser.log == []

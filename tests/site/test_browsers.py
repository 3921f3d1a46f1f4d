"""The site in Firefox, in Safari's engine, and in a browser that is too old for it.

Playwright drives only its own builds of the first two. So this speaks WebDriver BiDi to the Firefox
on PATH, and has Selenium drive WebKitGTK on a virtual screen.
"""

import json
import os
import re
import shutil
import subprocess

import pytest

# The site is on 127.0.0.1, and Firefox needs nothing else.
OFFLINE = 'user_pref("network.dns.disabled", true); user_pref("network.proxy.type", 0);'
WAIT_FOR = """const waitFor = async (selector) => {
    for (const end = Date.now() + 90_000; !document.querySelector(selector); ) {
        if (Date.now() > end) throw `No ${selector} in: ${document.body.innerText}`;
        await new Promise((go) => setTimeout(go, 100));
    }
    return document.querySelector(selector);
};"""


@pytest.fixture
def firefox(tmp_path, served):
    """A function that opens a page, runs a script there and returns its value."""
    from websockets.sync.client import connect

    program = shutil.which("firefox-esr") or shutil.which("firefox")
    assert program, "Install Firefox and put it on PATH"
    (tmp_path / "user.js").write_text(OFFLINE)
    command = [program, "--headless", "--profile", tmp_path, "--remote-debugging-port", "0"]

    def send(method, **params):
        socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(socket.recv(timeout=180))
        assert reply["type"] == "success", reply
        return reply["result"]

    def run(page, script):
        # In a tab that is leaving a lesson, Firefox says "complete" before the next page is there.
        tab = send("browsingContext.create", type="tab")["context"]
        send("browsingContext.navigate", context=tab, url=f"{served}/{page}", wait="complete")
        script = f"(async () => {{ {WAIT_FOR} {script} }})()"
        reply = send(
            "script.evaluate", expression=script, target={"context": tab}, awaitPromise=True
        )
        assert reply["type"] == "success", reply
        return reply["result"]["value"]

    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(line.split()[-1] for line in process.stderr if "BiDi listening" in line)
            with connect(f"{address}/session", proxy=None) as socket:
                send("session.new", capabilities={})
                yield run
        finally:
            process.terminate()


@pytest.fixture
def webkit(served):
    """The same function."""
    from selenium import webdriver
    from selenium.common import WebDriverException
    from selenium.webdriver.support.wait import WebDriverWait

    program = shutil.which("WebKitWebDriver")
    assert program and shutil.which("Xvfb"), "Install webkit2gtk-driver and xvfb"

    def run(page, script):
        driver.get(f"{served}/{page}")
        # A script that starts in the page being left ends with no result.
        arrived = """return document.readyState === "complete"
            && location.pathname.endsWith(arguments[0]);"""
        wait = WebDriverWait(driver, 60, 0.1, ignored_exceptions=[WebDriverException])
        wait.until(lambda _: driver.execute_script(arrived, page))
        return driver.execute_script(f"return (async () => {{ {WAIT_FOR} {script} }})()")

    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            environment = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(program, env=environment)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                driver.set_script_timeout(110)
                yield run
        finally:
            screen.terminate()


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium warns of its own call
@pytest.mark.parametrize("engine", ["firefox", "webkit"])
def test_maths_a_question_a_figure_and_the_calculator(request, engine):
    run = request.getfixturevalue(engine)
    maths = """await MathJax.startup.promise;
        const drawn = [...document.querySelectorAll("mjx-math")].filter((e) => e.offsetWidth > 0);
        return document.querySelector("mjx-merror") ? 0 : drawn.length;"""
    assert run("lessons/02-finding-the-line.html", maths) > 50

    question = """const question = (await waitFor(".checked input")).closest(".checked");
        question.querySelector("input").value = "123456";
        question.querySelector("form").requestSubmit();
        return (await waitFor(".checked .reply:not(:empty)")).textContent;"""
    assert "Not yet" in run("lessons/01-which-line.html", question)

    figure = """const figure = (await waitFor(".explorable .panels svg")).closest(".explorable");
        const state = () => [".panels", ".readouts"].map((s) => figure.querySelector(s).innerHTML);
        const before = state(), slider = figure.querySelector("input[type=range]");
        slider.stepUp(5);
        slider.dispatchEvent(new Event("input", {bubbles: true}));
        await new Promise(requestAnimationFrame);
        return state().every((part, i) => part !== before[i]);"""
    assert run("lessons/01-which-line.html", figure) is True

    calculator = r"""const box = await waitFor("#data");
        box.value = "Hours,Grade\n1,52\n2,50\n4,66\n5,62\n8,80";
        box.dispatchEvent(new Event("input", {bubbles: true}));
        return (await waitFor("#answer .headline")).textContent;"""
    assert "4.2" in run("calculator.html", calculator)


def test_no_script_looks_behind(site):
    """Safari before 16.4 refuses the whole of a script that has such a pattern."""
    scripts = [path for path in site.rglob("*.*") if path.suffix in {".js", ".html"}]
    assert len(scripts) > 50
    assert [path.name for path in scripts if re.search(rb"\(\?<[=!]", path.read_bytes())] == []


def test_an_older_browser_is_told_what_it_cannot_run(visit, served, site, html):
    page = visit(f"{served}/lessons/02-finding-the-line.html")
    notes = page.locator(".old-browser")
    assert notes.count() == 0

    page.add_init_script("delete window.DecompressionStream")  # as in Safari 16.3
    page.reload()
    [note] = notes.all_inner_texts()
    assert "cannot run the code on this page" in note and "Safari 16.4" in note
    page.locator(".runnable .run").first.click()
    page.get_by_text("This browser cannot run Python").wait_for()

    page.add_init_script("delete Array.prototype.at")  # as in Safari 15.3
    page.goto(f"{served}/search.html")
    [other] = notes.all_inner_texts()
    assert "cannot run the search" in other
    rows = html[site / "install.html"].select("#browsers tbody tr")
    for row, said in zip(rows, [other, note], strict=True):
        assert re.findall(r"\d[\d.]*\d", row.text) == re.findall(r"\d[\d.]*\d", said)

"""A short run of the main jobs in Firefox and WebKit, which are driven through WebDriver."""

import os
import shutil
import subprocess
from contextlib import ExitStack

import pytest
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore::DeprecationWarning:selenium")]

PATIENCE_SECONDS = 180


def need(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    return found or pytest.skip(f"{names[0]} is not on PATH")


def firefox(_cleanup):
    options = webdriver.FirefoxOptions()
    options.binary_location = need("firefox-esr", "firefox")
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(need("geckodriver")))


def webkit(cleanup):
    """WebKitGTK can't run without a screen, so it gets one of its own."""
    driver, command = need("WebKitWebDriver"), [need("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    screen = cleanup.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
    cleanup.callback(screen.terminate)
    environment = {**os.environ, "DISPLAY": f":{screen.stdout.readline().strip()}"}
    environment["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"  # Without a GPU, that takes whole cores.
    service = webdriver.WebKitGTKService(driver, env=environment)
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


class Person:
    def __init__(self, driver):
        self.driver = driver
        self._wait = WebDriverWait(driver, PATIENCE_SECONDS, 0.1, [WebDriverException])

    def sees(self, selector, text=""):
        def find(driver):
            found = driver.find_element(By.CSS_SELECTOR, selector)
            return text in found.get_property("textContent") and found

        return self._wait.until(find, f"{selector} never showed {text!r}")

    def presses(self, selector):
        ready = f"{selector}:not([data-settling], [data-settling] *, [aria-disabled=true])"
        self._wait.until(lambda _: self.sees(ready).click() or True)

    def starts_a_game(self, address):
        self.driver.get(address)
        self.presses("label:has([value=classic])")
        self.sees("#level").send_keys("Best")
        self.presses("#play-computer")
        self.presses(".cell[value=a1]")
        self.sees("[aria-label^='b2, O']")

    def undoes_loses_and_reviews(self):
        assert self.driver.execute_script(
            "return document.querySelector('#undo use').getBBox().width"
        )
        self.presses("#undo")
        self.sees("[aria-label='b2, empty']")
        for cell in ("a1", "b1", "c3"):
            self.presses(f".cell[value={cell}]")
            self.sees(f"[aria-label^='{cell}, X']")
        self.sees("#headline", "Computer wins")
        self.presses("#review")
        self.sees("#advice", "block")


@pytest.fixture(params=[firefox, webkit])
def person(request):
    with ExitStack() as cleanup:
        driver = cleanup.enter_context(request.param(cleanup))
        driver.set_window_size(1100, 900)
        yield Person(driver)


def test_the_server_and_the_site_are_played_online_and_offline(person, server, host):
    person.starts_a_game(server.url)  # That has used a request and the socket. The rest is alike.
    person.starts_a_game(host.url)
    person.undoes_loses_and_reviews()
    person.driver.execute_async_script("navigator.serviceWorker.ready.then(() => arguments[0]())")
    person.driver.get("about:blank")
    host.go_offline()
    person.driver.get(host.url)
    person.sees("#latest a", "Computer wins")
    person.presses("label:has([value=gomoku])")
    person.presses("#play-computer")
    person.presses(".cell[value=h8]")
    person.sees("#moves li:nth-child(2)")

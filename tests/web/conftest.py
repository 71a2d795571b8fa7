import os
import shutil
import tomllib
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from serving import Served
from story import FARMYARD

expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def served(tmp_path_factory):
    with Served(tmp_path_factory.mktemp("table"), "--lan") as served:
        yield served


@pytest.fixture
def gm(served):
    return served.gm


@pytest.fixture
def fight(gm):
    """The API path of a fight on the plane, begun. A survivor is asked."""
    plan = tomllib.loads(Path(FARMYARD).read_text())
    name = gm.post("/api/fights", json={"encounter": plan, "seed": 1}).json()["id"]
    assert gm.post(f"/api/fights/{name}/answer", json={"version": 1}).status_code == 200
    return f"/api/fights/{name}"


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "chrome"))), None)
    if path is None:
        (pytest.fail if os.environ.get("ROLLUNDER_EXPECT_BROWSER") else pytest.skip)("no Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--no-proxy-server"])


@pytest.fixture
def visit(browser):
    """Open a link on a device of its own. A script error on any page fails the test."""
    contexts, errors = [], []

    def visit(link, device=None, **options):
        contexts.append(
            browser.new_context(**device or {"viewport": {"width": 1366, "height": 768}}, **options)
        )
        page = contexts[-1].new_page()
        page.on("pageerror", errors.append)
        page.goto(link)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not errors

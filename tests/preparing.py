"""Driving the Prepare page in a browser."""

import base64
import io
import json
import re
import tomllib
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}
DUEL = """# Written by a GM.
name = "A duel"
sides = [{ name = "Us", members = ["knight"] }, { name = "Them", members = [%s] }]
"""
_BLOW = {
    "damage": {"type": "cr", "st": "sw", "base": "4"},
    "reach": "1",
    "defaults": [{"type": "dx"}],
}
_STEEL = {
    "name": "Steel",
    "disabled": True,
    "features": [{"type": "dr_bonus", "locations": ["torso"], "amount": 7}],
}
ARMORY = json.dumps(
    {
        "version": 5,
        "rows": [
            {"id": "e1", "description": "Maul", "weapons": [{"id": "w1", **_BLOW}]},
            {"id": "e2", "description": "Coat", "modifiers": [_STEEL]},
        ],
    }
).encode()
_DROP = """(element, files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, data] of Object.entries(files)) {
    dataTransfer.items.add(new File([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))], name));
  }
  element.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


@pytest.fixture
def edit(served, visit, request):
    """Put a file among the kept encounters, and open it in the editor. Return both."""

    def edit(text=DUEL % '"orc"', **options):
        path = served.folder / "encounters" / f"{re.sub('[^a-z]', '', request.node.name)}.toml"
        path.write_text(text)
        page = visit(served.link, **options)
        page.goto(f"{served.address}/prepare?encounter={path.name}")
        return page, path

    return edit


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def type_in(box, value):
    box.fill(str(value))
    box.page.keyboard.press("Tab")


def details(page, name):
    """Unfold a member, and return its row."""
    row = page.locator(f'.member[aria-label="{name}"]')
    row.get_by_text("Details").click()
    return row


def drop(target, files):
    target.evaluate(_DROP, {name: base64.b64encode(each).decode() for name, each in files.items()})


def set_distance(page, yards):
    type_in(page.get_by_label("Yards apart"), yards)
    expect(page.locator("#unsaved")).to_be_visible()


def download(page):
    with page.expect_download() as started:
        click(page, "Download")
    return Path(started.value.path()).read_bytes()


def downloaded(page):
    """Return the encounter that Download gives, alone or in a zip."""
    content = download(page)
    if content.startswith(b"PK"):
        archive = zipfile.ZipFile(io.BytesIO(content))
        content = archive.read(archive.namelist()[-1])
    return tomllib.loads(content.decode())


def started(page, gm):
    click(page, "Start the fight")
    page.wait_for_url("**/fights/*")
    return gm.get(f"/api/fights/{page.url.rpartition('/')[2]}").json()["fighters"]

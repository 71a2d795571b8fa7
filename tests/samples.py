"""Whole files as other programs write them: ours, and other people's if they lie beside the clone.

Those in `sheets/` are invented. Their `calc` blocks were worked out from the rules, and not by our
reader or by GCS. Other people's are not ours to publish, so a test of one of those may skip.
"""

from pathlib import Path

import pytest

OWN = Path(__file__).with_name("sheets")
OTHERS = Path(__file__).resolve().parents[2] / "shared"


def sheets(*patterns):
    """List the files of both collections that match."""
    folders = (OWN, OTHERS / "sheets")
    return [path for each in folders for pattern in patterns for path in sorted(each.glob(pattern))]


def each_sheet(*patterns):
    return pytest.mark.parametrize("path", sheets(*patterns), ids=lambda path: path.name)


def own(name):
    return OWN / "current" / f"{name}.gcs"


def real(pattern):
    """Return the first of other people's files that matches, or skip the test."""
    if not OTHERS.is_dir():
        pytest.skip("other people's files are not here")
    return min(OTHERS.glob(pattern))

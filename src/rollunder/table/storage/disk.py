"""What all that writes to the data folder shares: its file mode, and the words for a refusal."""

import errno
import os
from pathlib import Path

from rollunder.model.errors import InputError

PRIVATE_FILE = 0o600
READ_ONLY = "the data folder is read-only. Let it be written, or serve a copy of it with --data."


class SaveError(InputError):
    """The disk refused a change, so the change was not made."""


class MissingError(InputError):
    """Nothing is kept under that name."""


def is_writable(path: Path) -> bool:
    """Say whether a file may be changed, which takes the right to add others beside it."""
    return os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)


def refusal(what: str, error: OSError) -> SaveError:
    """Word the disk's refusal. `what` is a clause, such as "ann.gcs cannot be saved"."""
    # A shelf that is missing from a read-only folder could not be made.
    above = (each for each in Path(error.filename or ".").parents if each.exists())
    lacking = error.errno == errno.ENOENT and not os.access(next(above, "."), os.W_OK)
    if lacking or error.errno in (errno.EROFS, errno.EACCES, errno.EPERM):
        return SaveError(f"{what}, because {READ_ONLY}")
    full = error.errno in (errno.ENOSPC, errno.EDQUOT)
    return SaveError(f"{what}: {error.strerror}.{' Free some space, and try again.' * full}")

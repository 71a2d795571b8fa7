"""Set up, build and run rollunder from a checkout. It needs only Python 3.11+ and pip.

  python dev.py run [--interpreted] ARGS...    the rollunder command
  python dev.py test [--interpreted] ARGS...   pytest; the whole suite uses every core
  python dev.py lint                           ruff, mypy and import-linter
  python dev.py bench [NAME] ARGS...           benchmarks/NAME.py; by default, speed
  python dev.py lock [--upgrade]               renew requirements.lock

The compiled build is remade whenever a source file changes. --interpreted runs src/ as it is.
"""

import contextlib
import hashlib
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import IO, NoReturn

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BUILDS = VENV / "builds"
LOCK = ROOT / "requirements.lock"
BUILDS_KEPT = 10
PACKAGING = ("pyproject.toml", "setup.py", "LICENSE", "README.md")
SETTINGS = ("CC", "CFLAGS", "CPPFLAGS", "LDFLAGS", "LDSHARED", "ARCHFLAGS")
SETTINGS += ("ROLLUNDER_OPT", "ROLLUNDER_PROFILE")
QUICK_BUILD = "1"
"""The C optimisation level for `run` and `test`. Benchmarks and installs use the fastest."""
BUILD_WHEEL = (
    "import os, sys, setuptools.build_meta as back_end; "
    "os.chdir(sys.argv[1]); back_end.build_wheel('.')"
)
LINTERS = ("ruff check", "ruff format --check", "mypy", "lint-imports --no-logo")


def say(message: str) -> None:
    """Report progress on stderr. Stdout belongs to the command being run."""
    print(f"dev.py: {message}", file=sys.stderr, flush=True)


def tool(name: str) -> Path:
    """Return the path of a program in the virtual environment."""
    return VENV / "Scripts" / f"{name}.exe" if sys.platform == "win32" else VENV / "bin" / name


def step(*command: str | Path, **variables: str) -> None:
    """Run one set-up command, with its output on stderr."""
    subprocess.run(
        command,
        cwd=ROOT,
        env=os.environ | variables,
        stdin=subprocess.DEVNULL,
        stdout=sys.stderr,
        check=True,
    )


def uv_pip(action: str, *arguments: str | Path, **variables: str) -> None:
    """Run `uv pip` on the virtual environment."""
    step(tool("uv"), "pip", action, "--quiet", "--python", tool("python"), *arguments, **variables)


def fingerprint(*parts: object) -> str:
    """Hash some plain values."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def try_lock(file: IO[str]) -> bool:
    """Lock an open file, unless another process has."""
    try:
        if sys.platform == "win32":
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True


@contextlib.contextmanager
def exclusive(job: str) -> Iterator[None]:
    """Let one process at a time do a job. The system frees the lock if its holder is killed."""
    path = ROOT / "build" / f"{job}.lock"
    path.parent.mkdir(exist_ok=True)
    with path.open("a") as file:
        if not try_lock(file):
            say(f"waiting for another {job} to finish")
            while not try_lock(file):
                time.sleep(0.2)
        yield


def ensure_uv() -> None:
    """Make the virtual environment and put uv in it, if that is not done yet."""
    if tool("python").exists() and tool("uv").exists():
        return
    say("creating .venv")
    step(sys.executable, "-m", "venv", "--clear", "--without-pip", VENV)
    pin = re.search(r"^uv==\S+", LOCK.read_text(), re.MULTILINE) if LOCK.exists() else None
    wanted = ("install", "--quiet", "--disable-pip-version-check", pin[0] if pin else "uv")
    borrowed = [sys.executable, "-m", "pip", "--python", tool("python"), *wanted]
    if subprocess.run(borrowed, capture_output=True, check=False).returncode == 0:
        return
    # This Python has no pip, or an old one. Seeding a new one takes a few seconds more.
    step(tool("python"), "-m", "ensurepip")
    step(tool("python"), "-m", "pip", *wanted)


def compile_bytecode() -> None:
    """Start on the packages' bytecode, which Python may not be allowed to write as it imports.

    Nothing waits for it, and the first part of a build leaves a core idle.
    """
    subprocess.Popen(
        [tool("python"), "-m", "compileall", "-qq", VENV / "lib"],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )


def ensure_environment() -> str:
    """Install the locked packages and an editable rollunder. Return their fingerprint."""
    stamp = VENV / "synced"
    wanted = fingerprint(str(ROOT), LOCK.read_bytes(), (ROOT / "pyproject.toml").read_bytes())
    with exclusive("set-up"):
        ensure_uv()
        if not stamp.exists() or stamp.read_text() != wanted:
            say("installing the locked packages")
            stamp.unlink(missing_ok=True)
            uv_pip("sync", "--require-hashes", LOCK)
            try:
                uv_pip("install", "--no-index", "--no-build-isolation", "--editable", ROOT)
            except subprocess.CalledProcessError:
                say("if the dependencies have changed, run `python dev.py lock`")
                raise
            stamp.write_text(wanted)
            compile_bytecode()
    return wanted


def read_sources() -> dict[str, bytes]:
    """Return every file that goes into the package, by its path from the root."""
    paths = [ROOT / name for name in PACKAGING] + sorted((ROOT / "src" / "rollunder").rglob("*"))
    return {
        path.relative_to(ROOT).as_posix(): path.read_bytes()
        for path in paths
        if path.is_file() and path.parent.name != "__pycache__" and not path.name.startswith(".")
    }


def toolchain() -> list[object]:
    """Describe the C tools, so that installing or changing them brings on a rebuild."""
    compiler = os.environ.get("CC") or sysconfig.get_config_var("CC") or "cl"
    return [
        shutil.which(compiler.partition(" ")[0]),
        Path(sysconfig.get_path("include"), "Python.h").exists(),
        *(os.environ.get(name) for name in SETTINGS),
    ]


def ensure_build() -> Path:
    """Return a folder with the compiled package as the sources now stand.

    Each state of the sources is built from a snapshot into a folder of its own, so neither an
    edit during a build nor a build during a test run can mix old code with new.
    """
    environment = ensure_environment()
    sources = read_sources()
    build = BUILDS / fingerprint(environment, sources, toolchain())
    if not build.is_dir():
        with exclusive("build"):
            if not build.is_dir():
                install(sources, build)
    build.touch()
    return build


def install(sources: dict[str, bytes], build: Path) -> None:
    """Build a snapshot of the sources and install it in `build`."""
    say("building rollunder")
    started = time.monotonic()
    BUILDS.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=BUILDS) as scratch:
        snapshot, draft = Path(scratch, "snapshot"), Path(scratch, "draft")
        for name, content in sources.items():
            (snapshot / name).parent.mkdir(parents=True, exist_ok=True)
            (snapshot / name).write_bytes(content)
        # An installer would hide the build's progress, so ask the back end for the wheel.
        step(
            *(tool("python"), "-c", BUILD_WHEEL, snapshot),
            ROLLUNDER_BUILD_CACHE=str(ROOT / "build" / "cache"),
            PYTHONDONTWRITEBYTECODE="",
        )
        [wheel] = snapshot.glob("*.whl")
        uv_pip(
            "install",
            *("--no-deps", "--no-cache", "--link-mode=copy", "--compile-bytecode"),
            *("--target", draft, wheel),
        )
        others = [path for path in BUILDS.iterdir() if path != Path(scratch)]
        for old in sorted(others, key=lambda path: path.stat().st_mtime)[:-BUILDS_KEPT]:
            old.rename(Path(scratch, old.name))
        draft.rename(build)
    kind = "compiled" if any(build.glob("*__mypyc.*")) else "interpreted (no working C compiler)"
    say(f"built in {time.monotonic() - started:.0f} s, {kind}")


def launch(command: list[str | Path], *, interpreted: bool) -> NoReturn:
    """Hand this process over to a command that imports the chosen build."""
    if interpreted:
        ensure_environment()
        os.environ["ROLLUNDER_INTERPRETED"] = "1"
    package = ROOT / "src" if interpreted else ensure_build()
    search = [str(package), os.environ.get("PYTHONPATH")]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, search))
    if sys.platform == "win32":
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


def lint() -> int:
    """Run every linter, even after one has failed."""
    ensure_environment()
    commands = [linter.split() for linter in LINTERS]
    codes = [subprocess.call([tool(name), *flags], cwd=ROOT) for name, *flags in commands]
    return int(any(codes))


def lock(arguments: list[str]) -> int:
    """Resolve the dependencies for every platform, keeping the pins that still fit."""
    with exclusive("set-up"):
        ensure_uv()
        uv_pip(
            "compile",
            *("pyproject.toml", "--group=dev", "--python-version=3.11", "--universal"),
            *("--generate-hashes", "--custom-compile-command=python dev.py lock"),
            *("--output-file", LOCK.name, *arguments),
        )
    return 0


def main(arguments: list[str]) -> int:
    """Run one command and return its exit code."""
    interpreted = "--interpreted" in arguments
    os.environ["ROLLUNDER_OPT"] = os.environ.get("ROLLUNDER_OPT") or QUICK_BUILD
    match [argument for argument in arguments if argument != "--interpreted"]:
        case ["run", *rest]:
            launch([tool("rollunder"), *rest], interpreted=interpreted)
        case ["test", *rest]:
            os.chdir(ROOT)
            cores = [] if any(word.startswith("tests") for word in rest) else ["-n", "auto"]
            launch([tool("pytest"), *cores, *rest], interpreted=interpreted)
        case ["bench", *rest] if not interpreted:
            os.environ.pop("ROLLUNDER_OPT", None)
            os.environ.pop("ROLLUNDER_INTERPRETED", None)
            name, *words = rest or ["speed"]
            launch([tool("python"), ROOT / "benchmarks" / f"{name}.py", *words], interpreted=False)
        case ["lint"]:
            return lint()
        case ["lock", *rest]:
            return lock(rest)
        case ["-h" | "--help"]:
            print(__doc__)
            return 0
        case _:
            print(__doc__, file=sys.stderr)
            return 2


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 - this script runs before anything is installed
        sys.exit("dev.py: rollunder needs Python 3.11 or later")
    try:
        sys.exit(main(sys.argv[1:]))
    except subprocess.CalledProcessError as error:
        say(f"set-up failed: {' '.join(map(str, error.cmd))}")
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(130)

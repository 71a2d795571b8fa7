"""Compile the engine with mypyc. The rest of the packaging is in pyproject.toml.

ROLLUNDER_OPT          C optimisation level, 0 to 3 (default 2)
ROLLUNDER_PROFILE      1 to compile twice, guided by a profile of some fights (GCC only)
ROLLUNDER_BUILD_CACHE  where to keep compiled files for reuse (default build/cache)
"""

import contextlib
import gc
import hashlib
import logging
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import tomllib
import zlib
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib.metadata import version
from pathlib import Path

from mypyc.build import mypycify
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, OptionError, PlatformError

COMPILED = (
    "dice/**/*.py",
    "engine/**/*.py",
    "packs/**/*.py",
    "tactics/**/*.py",
    "exact/**/*.py",
    "simulation/days.py",
    "simulation/tally.py",
)
# mypyc reads these for their types and constants. Whatever else is imported it treats as Any,
# so the build needs no runtime dependency, and an edit to an upper layer recompiles nothing.
TYPED = (*COMPILED, "model/**/*.py", "physique/**/*.py")
MYPY_FLAGS = ("--config-file=", "--follow-imports=skip", "--ignore-missing-imports")

GROUP = "rollunder"
LIBRARY = f"{GROUP}__mypyc"
UNITS = 12
SHIMS_PER_BATCH = 16
CACHE_ENTRIES = 100
# GCC's default budget runs out in a library this big, and leaves even list indexing as a call.
INLINING = (
    "--param=inline-unit-growth=150",
    "--param=max-inline-insns-auto=64",
    "-fno-plt",
    "-fno-align-jumps",
    "-fno-align-loops",
    "-fno-align-labels",
)
SOONER = ("-fno-tree-dominator-opts",)
"""A pass that takes a tenth of a quick build, and gives little."""
# Most generated code handles errors, answers a call from the interpreter, sets a fight up or tells
# of it. Told that those are rare, GCC moves it aside, and a turn fits the caches better.
RARE = re.compile(
    r"\b(CPy_(?:AddTraceback|AttributeError|TypeError\w*)|CPyPy_\w+|CPyDef_\w+___(?:__top_level__"
    r"|adapt|prepare|offer|concerns|suits|describes|_learn|_switch"
    r"|record|_tell|tell_move|_itemise|with_gm_modifiers)"
    r"|CPyDef_(?:\w+___)?(?:events|dice_source)___\w+|CPyStr_Build|CPyDict_Build)\("
)
SETTINGS = ("CC", "CFLAGS", "CPPFLAGS", "LDFLAGS", "LDSHARED", "ARCHFLAGS")
THIS_FILE = Path(__file__).resolve()
PROFILED = os.environ.get("ROLLUNDER_PROFILE") == "1"
# Rules that the training never meets are still compiled for speed.
GUIDED = "-fprofile-use -Wno-missing-profile -fprofile-partial-training"
# It leaves out the benchmarks' encounter, so that they show the gain on a fight that is new to it.
TRAINING = """
from rollunder import load_encounter
from rollunder.importers.encounters import bundled_encounters
from rollunder.packs.catalogue import all_packs
from rollunder.simulation.setup import stage, with_rules
from rollunder.simulation.tally import count_runs

for name in sorted(set(bundled_encounters()) - {"last-stand"}):
    for rules, runs in (([], 200), ([pack.name for pack in all_packs()], 50)):
        count_runs([stage(with_rules(load_encounter(name), rules))], 1, 0, runs)
"""


def find(package: Path, patterns: Iterable[str]) -> list[Path]:
    """Return the files of the package that match, in a fixed order."""
    return sorted({path for pattern in patterns for path in package.glob(pattern)})


def digest(files: Iterable[Path], *words: str) -> str:
    """Hash the names and contents of some files, and some words."""
    parts = [(path.name, path.read_bytes()) for path in files]
    return hashlib.sha256(repr((parts, words)).encode()).hexdigest()[:32]


def cold(sources: list[Path]) -> str:
    """Return C that marks as seldom run the functions of some modules that a turn does not need."""
    found = sorted({n for path in sources for n in RARE.findall(path.read_text(encoding="utf-8"))})
    marks = "".join(f"extern __typeof__({n}) {n} __attribute__((cold));\n" for n in found)
    return f"#if defined(__GNUC__) && !defined(__clang__)\n{marks}#endif\n"


def say(message: str) -> None:
    """Report progress, for an installer that shows it."""
    print(f"rollunder: {message}", file=sys.stderr, flush=True)


def compiling(
    pool: ThreadPoolExecutor, work: Callable[[list[Path]], str], units: list[list[Path]]
) -> Iterator[str]:
    """Yield each unit's object file, the largest first, and say how much of the text is done."""
    sized = sorted(((sum(p.stat().st_size for p in unit), unit) for unit in units), reverse=True)
    total, done, shown = sum(size for size, _ in sized), 0, 0
    for (size, _), built in zip(sized, pool.map(work, [unit for _, unit in sized]), strict=True):
        done += size
        if 20 * done // total > shown:
            shown = 20 * done // total
            say(f"  {done / total:.0%}")
        yield built


def batch_shims(shims: list[Extension]) -> list[list[Extension]]:
    """Group mypyc's per-module shims so that one binary can serve each group.

    Python finds a shim's entry point by the last part of the module's name, so no group holds
    two modules that end alike.
    """
    batches: list[dict[str, Extension]] = []
    for shim in shims:
        stem = shim.name.rpartition(".")[2]
        for batch in batches:
            if stem not in batch and len(batch) < SHIMS_PER_BATCH:
                batch[stem] = shim
                break
        else:
            batches.append({stem: shim})
    return [list(batch.values()) for batch in batches]


class Cache:
    """Folders named by a hash of all that went into them, so that none can be out of date."""

    def __init__(self, root: Path) -> None:
        self.root = root
        root.mkdir(parents=True, exist_ok=True)

    def get(self, key: str) -> Path | None:
        """Return the folder stored under `key`, if any."""
        entry = self.root / key
        if not entry.is_dir():
            return None
        entry.touch()
        return entry

    @contextlib.contextmanager
    def put(self, key: str) -> Iterator[Path]:
        """Yield a folder to fill. It is stored only if the block ends well."""
        with tempfile.TemporaryDirectory(dir=self.root) as scratch:
            draft = Path(scratch, key)
            draft.mkdir()
            yield draft
            try:
                draft.rename(self.root / key)
            except OSError:
                if not self.get(key):  # Otherwise another build stored the same thing first.
                    raise

    def trim(self) -> None:
        """Drop the entries that have gone unused the longest."""
        entries = sorted(self.root.glob("[0-9a-f]" * 32), key=lambda path: path.stat().st_mtime)
        for entry in entries[:-CACHE_ENTRIES]:
            with tempfile.TemporaryDirectory(dir=self.root) as trash:
                entry.rename(Path(trash, entry.name))


class BuildEngine(build_ext):
    """Add the compiled engine to the copy of the package that is about to become a wheel."""

    def run(self) -> None:
        """Compile, unless the result would land among the sources."""
        if not (self.editable_mode or self.inplace):
            super().run()

    def get_outputs(self) -> list[str]:
        """Promise no files, since there are none in an editable install or without a compiler."""
        return []

    def get_output_mapping(self) -> dict[str, str]:
        """Map no extension into the source tree."""
        return {}

    def build_extensions(self) -> None:
        """Copy in the extensions for exactly these sources, compiling them if need be."""
        self.level = os.environ.get("ROLLUNDER_OPT") or "2"
        if self.level not in {"0", "1", "2", "3"}:
            raise OptionError(f"ROLLUNDER_OPT must be 0, 1, 2 or 3, not {self.level!r}")
        self.work = Path(self.build_temp).resolve()
        self.work.mkdir(parents=True, exist_ok=True)
        if not self.can_build([]):
            self.warn("no working C compiler or no Python headers: rollunder will run interpreted")
            return

        self.run_command("build_py")
        target = Path(self.build_lib).resolve()
        self.cache = Cache(Path(os.environ.get("ROLLUNDER_BUILD_CACHE") or "build/cache").resolve())
        self.toolchain = digest(
            [THIS_FILE],
            sys.version,
            sysconfig.get_platform(),
            self.get_ext_filename(LIBRARY),
            version("mypy"),
            self.level,
            str(PROFILED),
            *(os.environ.get(name, "") for name in SETTINGS),
        )
        with contextlib.chdir(target):
            typed = find(Path(GROUP), TYPED)
            key = digest(typed, self.toolchain, *map(str, typed))
            if not self.cache.get(key):
                with self.cache.put(key) as folder:
                    self.compile_engine(typed, folder)
        shutil.copytree(self.cache.root / key, target, dirs_exist_ok=True)
        self.cache.trim()

    def can_build(self, flags: list[str]) -> bool:
        """Say whether a trivial extension compiles and links with these flags."""
        source = self.work / "probe.c"
        source.write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return 0; }\n")
        try:
            objects = self.compiler.compile([str(source)], str(self.work), extra_postargs=flags)
            self.link(objects, self.work / self.get_ext_filename("probe"), flags)
        except (CCompilerError, ExecError, PlatformError, OSError):
            return False
        return True

    def compile_engine(self, typed: list[Path], folder: Path) -> None:
        """Write the shared library and one shim per module into `folder`."""
        generated = self.work / "c"
        say(f"step 1 of 3: translating {len(typed)} modules to C")
        library, *shims = mypycify(
            [*MYPY_FLAGS, f"--cache-dir={self.work / 'mypy'}", *map(str, typed)],
            only_compile_paths=[
                str(path) for path in find(Path(GROUP), COMPILED) if path.name != "__init__.py"
            ],
            group_name=GROUP,
            multi_file=True,
            opt_level=self.level,
            debug_level="0",
            target_dir=str(generated),
        )
        gc.freeze()  # Or Python spends seconds on what mypy has left, as it exits.
        # A warning from a newer compiler about generated code is no reason to refuse an install.
        flags = [flag for flag in library.extra_compile_args if flag != "-Werror"]
        link_flags: list[str] = []
        if self.compiler.compiler_type != "msvc":
            # A fused multiply-add rounds once where the interpreter rounds twice.
            flags.append("-ffp-contract=off")
            # Nothing can stand in for a hidden function, so the compiler may inline it.
            flags += ["-fvisibility=hidden", "-fno-math-errno"]
            fastest = self.level in {"2", "3"}
            tuning = INLINING if fastest else SOONER
            if self.can_build([*tuning, "-Werror"]):
                flags += tuning
            # Link-time optimisation inlines across modules, and still uses every core.
            if fastest and self.can_build(["-flto=auto"]):
                link_flags = flags = [*flags, "-flto=auto"]

        # Parsing the shared headers costs more than compiling a small module, so modules share
        # a few units. A module's name picks its unit, which lets an edit leave the others alone.
        units: dict[object, list[Path]] = {}
        for source in sorted(map(Path, library.sources)):
            is_module = source.name.startswith(f"__native_{GROUP}_")
            name = zlib.crc32(source.name.encode()) % UNITS if is_module else source
            units.setdefault(name, []).append(source)
        headers = sorted(generated.glob("__native*.h"))

        def compile_unit(sources: list[Path], guide: str = "") -> str:
            # GCC takes half as long again over one long file as over the same text included.
            text = "".join(f'#include "{each.resolve().as_posix()}"\n' for each in sources)
            native = sources[0].name.startswith("__native")
            marks = cold(sources) if sources[0].name.startswith(f"__native_{GROUP}_") else ""
            contents = digest([*sources, *(headers if native else ())], marks)
            return compile_text(text + marks, contents, guide)

        def compile_text(text: str, contents: str, guide: str = "") -> str:
            """GCC keeps a profile beside its object, so both guided passes have the one path."""
            key = digest([], contents, self.toolchain, *flags)
            if guide or not self.cache.get(key):
                source = self.work / f"{key}.c"
                source.write_text(text, encoding="utf-8")
                [built] = self.compiler.compile(
                    [str(source)],
                    str(self.work),
                    include_dirs=library.include_dirs,
                    extra_postargs=[*flags, *guide.split()],
                )
                if guide:
                    return built
                with self.cache.put(key) as entry:
                    shutil.copy(built, entry / "unit.obj")
            return str(self.cache.root / key / "unit.obj")

        def build_shims(batch: list[Extension]) -> None:
            # Every shim also defines this spare entry point, so each copy needs its own name.
            text = "".join(
                Path(shim.sources[0]).read_text().replace("PyInit___init__", f"PyInit___{index}")
                for index, shim in enumerate(batch)
            )
            binary = self.work / self.get_ext_filename(batch[0].name)
            self.link([compile_text(text, text)], binary, link_flags)
            for shim in batch:
                destination = folder / self.get_ext_filename(shim.name)
                destination.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(binary, destination)

        def build_library(guide: str) -> None:
            objects = compiling(pool, partial(compile_unit, guide=guide), list(units.values()))
            binary = folder / self.get_ext_filename(LIBRARY)
            self.link(list(objects), binary, [*link_flags, *guide.split()])

        guided = PROFILED and self.can_build([GUIDED.rsplit(maxsplit=1)[-1], "-Werror"])
        if PROFILED and not guided:
            self.warn("ROLLUNDER_PROFILE needs GCC 10 or later: building without a profile")
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            say(f"step 2 of 3: compiling at -O{self.level}")
            build_library("-fprofile-generate" if guided else "")
            say("step 3 of 3: linking the modules")
            list(pool.map(build_shims, batch_shims(shims)))
            if guided:
                say("playing some fights, and compiling again with their profile")
                self.train(folder)
                build_library(GUIDED)

    def train(self, extensions: Path) -> None:
        """Play fights on an instrumented build, which leaves its counts beside its objects."""
        package = self.work / "training"
        shutil.copytree(GROUP, package / GROUP)
        shutil.copytree(extensions, package, dirs_exist_ok=True)
        environment = {**os.environ, "ROLLUNDER_INTERPRETED": ""}
        subprocess.run([sys.executable, "-c", TRAINING], cwd=package, env=environment, check=True)

    def link(self, objects: list[str], binary: Path, flags: list[str]) -> None:
        """Link objects into an extension."""
        binary.unlink(missing_ok=True)
        self.compiler.link_shared_object(
            objects,
            str(binary),
            libraries=self.get_libraries(self.extensions[0]),
            extra_postargs=flags,
            build_temp=str(self.work),
        )


# A line for every file copied would bury the error that stopped a build.
logging.disable(logging.INFO)

PROJECT = tomllib.loads(THIS_FILE.with_name("pyproject.toml").read_text("utf-8"))["project"]

# setuptools packs whatever it finds in its build folder, so every build starts with a new one.
with tempfile.TemporaryDirectory(prefix="rollunder-") as build_base:
    setup(
        ext_modules=[Extension(LIBRARY, sources=[])],
        setup_requires=PROJECT["dependencies"] if PROFILED else [],
        cmdclass={"build_ext": BuildEngine},
        options={"build": {"build_base": build_base}},
    )

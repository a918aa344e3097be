"""Fails unless all that a pyproject.toml or requirements file needs installs without a compiler.

That is every dependency, however indirect, on any platform. Each must come as a wheel of pure
Python, or else build one from its source, with no compiler in reach, that can be imported.
It needs pip and uv.
"""

import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

COMPILED = (".so", ".pyd", ".dll", ".dylib", ".exe")
NO_COMPILER = {"PATH": "", "CC": "no-compiler", "CXX": "no-compiler"}


def python(*arguments: object, **env: str) -> str:
    command = [sys.executable, *map(str, arguments)]
    done = subprocess.run(command, env=os.environ | env, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(done.stdout + done.stderr)
    return done.stdout


def pins(source: str) -> list[str]:
    options = "--universal", "--no-header", "--no-annotate", "--python", sys.executable
    lines = python("-m", "uv", "pip", "compile", source, *options).splitlines()
    return [line.partition(";")[0].strip() for line in lines]


def check_source(pin: str, folder: Path) -> None:
    """Raises RuntimeError if it needs a compiler."""
    options = "--no-deps", "--no-cache-dir", "--no-binary", pin.partition("==")[0]
    python("-m", "pip", "wheel", pin, "-w", folder, *options, **NO_COMPILER)
    (wheel,) = folder.iterdir()
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
        archive.extractall(folder)
    if compiled := [name for name in names if name.endswith(COMPILED)]:
        raise RuntimeError(f"It holds {compiled[0]}.")
    # A build may pass over a compiler's failure, and leave a package that does not load.
    for package in folder.glob("*/__init__.py"):
        python("-c", f"import {package.parent.name}", PYTHONPATH=str(folder))


def main(source: str, work: Path) -> None:
    needed, failed = pins(source), []
    python("-m", "pip", "download", "--no-deps", "-d", work, *needed)
    pure = {
        path.name.split("-")[0].lower().replace(".", "_") for path in work.glob("*-none-any.whl")
    }
    for pin in needed:
        if pin.partition("==")[0].replace("-", "_") not in pure:
            try:
                check_source(pin, work / pin)
            except RuntimeError as error:
                print(*str(error).splitlines()[-15:], sep="\n")
                failed.append(pin)
            else:
                print(f"{pin} builds without a compiler.")
    if failed:
        sys.exit(f"A compiler is needed for {', '.join(failed)}.")
    print(f"All {len(needed)} dependencies install without a compiler.")


with tempfile.TemporaryDirectory() as scratch:
    main(sys.argv[1], Path(scratch))

"""Run tts-builder from a checkout, installing it into .venv first if need be.

python run.py build ruinous     any tts-builder command
python run.py test              the tests; further arguments go to pytest
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
LOCKS = (ROOT / "requirements.lock", ROOT / "requirements-dev.lock")
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(is_for_tests: bool) -> None:
    locks = LOCKS if is_for_tests else LOCKS[:1]
    inputs = b"".join(path.read_bytes() for path in (ROOT / "pyproject.toml", *LOCKS))
    wanted = hashlib.sha256(inputs + bytes(ROOT)).hexdigest()[:16]
    receipts = [ENVIRONMENT / f"installed-{lock.stem}-{wanted}" for lock in locks]
    if all(receipt.exists() for receipt in receipts):
        return
    print("Installing tts-builder into .venv ...", file=sys.stderr)
    venv.create(ENVIRONMENT, with_pip=True)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    for target in (*(["--requirement", lock.name] for lock in locks), ["--editable", "."]):
        if subprocess.run([*pip, "--no-deps", *target], cwd=ROOT, stdout=sys.stderr).returncode:
            sys.exit("The installation failed: see pip's message above.")
    for receipt in receipts:
        receipt.touch()


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("tts-builder needs Python 3.11 or later.")
    if arguments[:1] == ["test"]:
        install(is_for_tests=True)
        command = ["pytest", "--numprocesses", "auto", "--dist", "loadfile", *arguments[1:]]
        return subprocess.run([str(PYTHON), "-m", *command], cwd=ROOT).returncode
    install(is_for_tests=False)
    return subprocess.run([str(PYTHON), "-m", "tts_builder", *arguments]).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

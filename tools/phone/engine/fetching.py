"""The pinned compiler and sources, through each registry's own client."""

from __future__ import annotations

import hashlib
import json
import os
import shutil
import subprocess
import tarfile
import tempfile
import tomllib
import zipfile
from pathlib import Path

RECIPE = Path(__file__).parent
WHEEL_TAGS = ("--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14")


class BuildError(Exception):
    """Its text is one sentence for the person who runs the build."""


def run(*command: str | Path, toolchain: Path | None = None, cwd: Path | None = None) -> str:
    """What it printed. With a toolchain, that one's programs come first."""
    path = os.pathsep.join([*([str(toolchain / "bin")] if toolchain else []), os.environ["PATH"]])
    program = shutil.which(command[0], path=path)
    if program is None:
        raise BuildError(f"The build needs the program {command[0]}, which is not on the PATH.")
    done = subprocess.run(
        [program, *command[1:]],
        env=os.environ | {"PATH": path},
        cwd=cwd,
        capture_output=True,
        text=True,
        check=False,
    )
    if done.returncode:
        raise BuildError(f"{(done.stdout + done.stderr)[-6000:]}\n{command[0]} failed.")
    return done.stdout


def install_toolchain(folder: Path) -> None:
    lines = (RECIPE / "toolchain.lock").read_text().splitlines()
    pinned = dict(line.split() for line in lines if not line.startswith("#"))
    create = ["micromamba", "create", "--yes", "--override-channels", "--channel=conda-forge"]
    create += [f"--prefix={folder}", *pinned]
    # micromamba checks each download against the hash that this plan gives.
    for package in json.loads(run(*create, "--dry-run", "--json"))["actions"]["LINK"]:
        if package["sha256"] not in pinned.values():
            raise BuildError(f"{package['fn']} is not the package that toolchain.lock pins.")
    run(*create)
    requirements = RECIPE / "setup-requirements.txt"
    run("python", "-m", "pip", "install", "--require-hashes", "-r", requirements, toolchain=folder)


def fetch_sources(folder: Path, toolchain: Path) -> None:
    """Unpacks each into a folder of its name."""
    folder.mkdir()
    for name, pin in tomllib.loads((RECIPE / "sources.toml").read_text()).items():
        with tempfile.TemporaryDirectory(dir=folder) as temporary:
            scratch = Path(temporary)
            _download(pin, scratch, toolchain)
            archive = scratch / pin["file"]
            if not archive.exists() or _sha256(archive) != pin["sha256"]:
                raise BuildError(f"{pin['name']} is not the file that sources.toml pins.")
            _unpack(archive, folder / name)


def _download(pin: dict[str, str], folder: Path, toolchain: Path) -> None:
    if pin["client"] == "npm":
        run("npm", "pack", pin["name"], toolchain=toolchain, cwd=folder)
    elif pin["client"] == "apt":
        package, suite = pin["name"].split("/")
        _download_debian_source(package, suite, folder)
    else:
        (folder / "wanted.txt").write_text(f"{pin['name']} --hash=sha256:{pin['sha256']}\n")
        sdist = ("--no-binary=:all:", "--no-build-isolation")
        form = sdist if pin["client"] == "sdist" else ("--only-binary=:all:", *WHEEL_TAGS)
        download = ("python", "-m", "pip", "download", "--no-deps", "-r", "wanted.txt")
        run(*download, *form, toolchain=toolchain, cwd=folder)


def _download_debian_source(package: str, suite: str, folder: Path) -> None:
    """From this machine's own mirror, with lists of our own, so that it needs no root."""
    listed = run("apt-get", "indextargets", "--no-release-info", "--format=$(REPO_URI)").split()
    mirror = next((uri for uri in listed if uri.endswith("/debian/")), None)
    if mirror is None:
        raise BuildError("apt has no Debian mirror among its sources, and the build needs one.")
    # The pinned hash vouches for the file, so an older Debian need not have this suite's key.
    (folder / "sources.list").write_text(f"deb-src [trusted=yes] {mirror} {suite} main\n")
    (folder / "lists/partial").mkdir(parents=True)
    settings = {
        "Dir::Etc::SourceList": folder / "sources.list",
        "Dir::Etc::SourceParts": os.devnull,
        "Dir::State::Lists": folder / "lists",
        "Dir::Cache": folder,
    }
    options = [f"-o{name}={value}" for name, value in settings.items()]
    run("apt-get", *options, "update")
    run("apt-get", *options, "source", "--download-only", package, cwd=folder)


def _sha256(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def _unpack(archive: Path, target: Path) -> None:
    if archive.suffix == ".whl":
        with zipfile.ZipFile(archive) as wheel:
            wheel.extractall(target)
        return
    with tarfile.open(archive) as tar:
        tar.extractall(archive.parent / "unpacked", filter="data")
    next((archive.parent / "unpacked").iterdir()).rename(target)

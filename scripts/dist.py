"""Packs a release for this machine: an archive with the program, a wheel, and a source package.

It runs on Linux, macOS and Windows, and needs Rust and Python. The archive takes its program from
the wheel, so the code is compiled only once.
"""

import argparse
import os
import platform
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path
from zipfile import ZipFile

from licences import dependency_licences

ROOT = Path(__file__).resolve().parent.parent
TOOLS = ROOT / "target/dist-tools"
TOOLS_BIN = TOOLS / ("Scripts" if os.name == "nt" else "bin")
PYTHON = TOOLS_BIN / ("python.exe" if os.name == "nt" else "python")

# These are the oldest systems that Rust itself supports. CentOS 7 has this glibc.
OLDEST_GLIBC = "2.17"
OLDEST_MACOS = "11.0"

COMPLETIONS = {
    "bash": "maltius.bash",
    "elvish": "maltius.elv",
    "fish": "maltius.fish",
    "powershell": "_maltius.ps1",
    "zsh": "_maltius",
}


def output(*command: str | Path) -> bytes:
    """Runs a command and returns its output. Its messages are shown only if it fails."""
    done = subprocess.run(command, cwd=ROOT, capture_output=True, check=False)
    if done.returncode != 0:
        sys.stderr.buffer.write(done.stdout + done.stderr)
        sys.exit(f"This command failed: {shlex.join(map(str, command))}")
    return done.stdout


def install_tools(*requirements: str) -> None:
    if not PYTHON.exists():
        venv.create(TOOLS, with_pip=True, symlinks=os.name != "nt")
    output(PYTHON, "-m", "pip", "install", "--disable-pip-version-check", *requirements)


def build_for_older_systems(target: str) -> str | None:
    """Sets the environment so that the build also runs on systems that are older than this one.

    Returns the wheel's platform tag, or None if the tag that setuptools chooses is right.
    """
    machine = platform.machine()
    setting = f"CARGO_TARGET_{target.upper().replace('-', '_')}"
    if target.endswith("-linux-gnu"):
        # Zig's linker can link against an older glibc than the one that is installed.
        install_tools("cargo-zigbuild==0.24.0", "ziglang==0.17.0")
        zig = [str(TOOLS_BIN / "cargo-zigbuild"), "zig", "cc", "--"]
        zig += ["-target", f"{machine}-linux-gnu.{OLDEST_GLIBC}"]
        linker = TOOLS / f"link-for-glibc-{OLDEST_GLIBC}"
        linker.write_text(f'#!/bin/sh\nexec {shlex.join(zig)} "$@"\n')
        linker.chmod(0o755)
        os.environ[f"{setting}_LINKER"] = str(linker)
        os.environ["CARGO_ZIGBUILD_PYTHON_PATH"] = str(PYTHON)
        return f"manylinux_{OLDEST_GLIBC.replace('.', '_')}_{machine}"
    if target.endswith("-apple-darwin"):
        # Python may be built for both kinds of Mac, but we build only for this one.
        os.environ.update(MACOSX_DEPLOYMENT_TARGET=OLDEST_MACOS, ARCHFLAGS=f"-arch {machine}")
        return f"macosx_{OLDEST_MACOS.replace('.', '_')}_{machine}"
    if target.endswith("-windows-msvc"):
        # A new Windows lacks the Visual C++ runtime, so the program brings its own.
        os.environ[f"{setting}_RUSTFLAGS"] = "-C target-feature=+crt-static"
    return None


def pack_archive(wheel: Path, target: str, out: Path) -> None:
    """Writes the archive beside the wheel, with the wheel's program and licences."""
    version = wheel.name.split("-")[1]
    folder = out / f"maltius-{version}-{target}"
    (folder / "completions").mkdir(parents=True)
    with ZipFile(wheel) as files:
        for name in files.namelist():
            if re.search(r"\.data/scripts/.|\.dist-info/licenses/.", name):
                (folder / Path(name).name).write_bytes(files.read(name))
    [program] = folder.glob("maltius*")
    program.chmod(0o755)

    (folder / "maltius.1").write_bytes(output(program, "man"))
    for shell, name in COMPLETIONS.items():
        (folder / "completions" / name).write_bytes(output(program, "completions", shell))
    for name in ("README.md", "CHANGELOG.md", "CONTRIBUTING.md"):
        shutil.copy(ROOT / name, folder)
    # The README links to the manual, and both show the reports and use the examples.
    for name in ("docs", "reports", "examples"):
        shutil.copytree(ROOT / name, folder / name)
    (folder / "data").mkdir()
    shutil.copy(ROOT / "data/sample.txt", folder / "data")
    shutil.make_archive(str(folder), "zip" if os.name == "nt" else "gztar", out, folder.name)
    shutil.rmtree(folder)


def build(profile: str, out: Path) -> None:
    target = output("rustc", "--print", "host-tuple").decode().strip()
    print(f"Building for {target}. The first build takes several minutes.", flush=True)
    install_tools("build==1.6.1", "wheel==0.48.0")
    # A fixed interpreter lets cargo reuse its last build of PyO3.
    os.environ.update(SETUPTOOLS_RUST_CARGO_PROFILE=profile, PYO3_PYTHON=str(PYTHON))
    if profile == "dev":
        tag, builds = None, ROOT / "target"
    else:
        # Other linker settings would make cargo throw away the build in target/release.
        tag, builds = build_for_older_systems(target), ROOT / "target/dist"
    os.environ.update(CARGO_TARGET_DIR=str(builds), CARGO_PROFILE_RELEASE_STRIP="symbols")

    # setuptools would pack files that are left from its last build, even if their sources are gone.
    shutil.rmtree(ROOT / "target/setuptools", ignore_errors=True)
    # pyproject.toml packs every file whose name starts with LICENSE.
    licences = ROOT / "LICENSE-DEPENDENCIES"
    licences.write_text(dependency_licences(ROOT, target), encoding="utf-8")
    try:
        output(PYTHON, "-m", "build", "--sdist", "--wheel", "--outdir", out)
    finally:
        licences.unlink()

    if tag:
        output(PYTHON, "-m", "wheel", "tags", "--remove", "--platform-tag", tag, *out.glob("*.whl"))
    [wheel] = out.glob("*.whl")
    pack_archive(wheel, target, out)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="the folder for the three files")
    parser.add_argument(
        "--profile",
        choices=["release", "dev"],
        default="release",
        help="dev reuses the build of the tests, and gives a slow program for this system only",
    )
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        build(args.profile, Path(folder))
        for pattern in ("maltius-*.tar.gz", "maltius-*.zip", "maltius-*.whl"):
            for earlier in args.out.glob(pattern):
                earlier.unlink()
        for file in sorted(Path(folder).iterdir()):
            print("wrote", shutil.move(file, args.out))


main()

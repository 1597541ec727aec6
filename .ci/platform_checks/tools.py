"""Installs the toolchains, and builds with them."""

import functools
import importlib.util
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
WORK = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")).resolve() / "platforms"
PACKED = ["x86_64-pc-windows-gnu", "wasm32-unknown-unknown"]
CHECKED = ["x86_64-pc-windows-msvc", "aarch64-apple-darwin", "wasm32-unknown-unknown"]
PACKAGES = """
    xvfb openbox xdotool wmctrl x11-utils imagemagick libxkbcommon-x11-0 libx11-xcb1 libxcursor1 libxi6
    mesa-vulkan-drivers libvulkan1 gcc-mingw-w64-x86-64 wine wine64 chromium
    pulseaudio pulseaudio-utils libasound2-plugins
""".split()


def call(*command: object, **options: object) -> None:
    subprocess.run(list(map(str, command)), check=True, **{"cwd": ROOT, **options})


def output(*command: object) -> str:
    """What it prints, or nothing if it is not there."""
    words = list(map(str, command))
    return subprocess.run(words, cwd=ROOT, capture_output=True, text=True).stdout if shutil.which(words[0]) else ""


def install() -> None:
    WORK.mkdir(parents=True, exist_ok=True)
    status = ("dpkg-query", "--show", "--showformat=${db:Status-Status}")
    if missing := [name for name in PACKAGES if output(*status, name) != "installed"]:
        call("apt-get", "update", "-qq")
        quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        call("apt-get", "install", "-y", "-qq", "--no-install-recommends", *missing, env=quiet)
    if not all(map(importlib.util.find_spec, ("numpy", "PIL", "playwright"))):
        call(sys.executable, "-m", "pip", "install", "--quiet", "numpy", "Pillow", "playwright")
        importlib.invalidate_caches()
    os.environ["PATH"] = f"{WORK / 'bin'}{os.pathsep}{os.environ['PATH']}"
    version = re.search(r'name = "wasm-bindgen"\nversion = "(.*)"', (ROOT / "Cargo.lock").read_text())[1]
    if output("wasm-bindgen", "--version").split()[1:2] != [version]:
        call("cargo", "install", "--debug", "--locked", f"--root={WORK}", f"wasm-bindgen-cli@{version}")


@functools.cache
def cross() -> dict[str, str]:
    """The environment for other targets. Where rustup cannot add them, conda-forge's Rust builds their library."""
    rust = WORK / "rust"
    if not rust.exists():
        if subprocess.run(["rustup", "target", "add", *PACKED, *CHECKED], cwd=ROOT).returncode == 0:
            return dict(os.environ)
        version = output("rustc", "--version").split()[1]
        call("micromamba", "create", "-y", "-p", rust, "-c", "conda-forge", f"rust={version}", f"rust-src={version}")
    return os.environ | {
        "PATH": f"{rust / 'bin'}{os.pathsep}{os.environ['PATH']}",
        "RUSTC_BOOTSTRAP": "1",
        "CARGO_UNSTABLE_BUILD_STD": "std,panic_abort",
        # Two compilers in one folder would undo each other's work.
        "CARGO_TARGET_DIR": str(WORK / "cross"),
    }


def build_command() -> str:
    # With an example, the dependencies have the same features as for the tests, and are not built again.
    command = ["cargo", "build", "--bin=backbuffer", "--example=hello", "--message-format=json-render-diagnostics"]
    messages = map(json.loads, subprocess.check_output(command, cwd=ROOT).splitlines())
    return next(it["executable"] for it in messages if it.get("executable") and it["target"]["name"] == "backbuffer")


def pack(command: str, target: str) -> Path:
    environment = os.environ if target == "linux" else cross()
    call(command, "pack", "games/outpost", "--target", target, "--output", WORK / "dist", env=environment)
    return WORK / "dist"


def compiles(target: str) -> None:
    """Outpost and the command, or for the web Outpost and the least build."""
    other = ["-p", "backbuffer", "--no-default-features"] if "wasm" in target else ["-p", "backbuffer-cli"]
    for packages in (["-p", "outpost"], other) if "wasm" in target else (["-p", "outpost", *other],):
        lighter = '--config=profile.dev.package."*".opt-level=0'
        call("cargo", "clippy", "--locked", lighter, "--target", target, *packages, "--", "-Dwarnings", env=cross())

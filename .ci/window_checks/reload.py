"""Hot reload."""

import shutil
import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path

from .rig import Game, wait

ASSETS = Path(__file__).resolve().parents[2] / "games/outpost/assets"


def plain(color: str, size: str = "320x180") -> bytes:
    return subprocess.check_output(["convert", "-size", size, f"xc:#{color}", "png24:-"])


def saved_files_reach_the_window(outpost: str, folder: Path) -> None:
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=folder)))
        assets = shutil.copytree(ASSETS, home / "assets")
        sky, ridge = assets / "sky.png", assets / "ridge.tmx"
        sky.unlink()
        game = Game(stack, shutil.copy(outpost, home), "--dev")

        def shows(color: str, after: str) -> None:
            wait(f"the sky after {after}", lambda: bytes.fromhex(color) * 50 in game.picture())

        sky.write_bytes(plain("102030"))
        shows("102030", "making a missing file")
        sky.write_bytes(plain("405060"))
        shows("405060", "writing in place")
        (assets / "sky.tmp").write_bytes(plain("708090"))
        (assets / "sky.tmp").replace(sky)
        shows("708090", "a rename")
        sky.unlink()
        sky.write_bytes(plain("a0b0c0", "330x180"))
        shows("a0b0c0", "deleting it and making a wider one")

        shutil.rmtree(assets)
        shutil.copytree(ASSETS, assets)
        sky.write_bytes(plain("203040"))
        shows("203040", "replacing the folder")

        sky.write_bytes(plain("ffffff")[:60])
        (assets / "night.png").write_bytes(plain("506070"))
        shows("203040", "breaking it")
        wait("the banner", lambda: bytes.fromhex("ff8c82") in game.picture())
        ridge.write_text(ridge.read_text().replace("sky.png", "night.png"))
        shows("506070", "a change to the map")
        game.process.terminate()

"""Packs sprites into one picture, with a list of frames and clips in Aseprite's JSON."""

import json
from pathlib import Path

from .pixels import Picture

WIDTH = 384


class Atlas:
    def __init__(self) -> None:
        self.frames: list[tuple[str, Picture, int]] = []
        self.tags: list[dict[str, object]] = []

    def still(self, name: str, picture: Picture) -> None:
        """A frame of this name, and a clip that shows only it."""
        self.clip(name, [picture], 100)

    def clip(self, name: str, pictures: list[Picture], milliseconds: int) -> None:
        first = len(self.frames)
        self.frames += [(f"{name} {index}" if index else name, it, milliseconds) for index, it in enumerate(pictures)]
        self.tags.append({"name": name, "from": first, "to": len(self.frames) - 1, "direction": "forward"})

    def places(self) -> dict[str, tuple[int, int]]:
        """Shelves, from the tallest frames down, with a pixel between neighbours."""
        places, x, y, shelf = {}, 0, 0, 0
        for name, picture, _ in sorted(self.frames, key=lambda frame: -frame[1].height):
            if x + picture.width > WIDTH:
                x, y, shelf = 0, y + shelf + 1, 0
            places[name] = x, y
            x, shelf = x + picture.width + 1, max(shelf, picture.height)
        return places

    def save(self, path: Path) -> None:
        places, lines = self.places(), []
        sheet = Picture(WIDTH, max(places[name][1] + picture.height for name, picture, _ in self.frames))
        for name, picture, milliseconds in self.frames:
            x, y = places[name]
            sheet.paste(picture, x, y)
            frame = {"x": x, "y": y, "w": picture.width, "h": picture.height}
            lines.append(json.dumps({"filename": name, "frame": frame, "duration": milliseconds}))
        image = path.with_suffix(".png")
        sheet.save(image)
        frames, tags = ",\n".join(lines), ",\n".join(map(json.dumps, self.tags))
        path.write_text(
            f'{{"frames": [\n{frames}\n], "meta": {{"image": "{image.name}", "frameTags": [\n{tags}\n]}}}}\n'
        )

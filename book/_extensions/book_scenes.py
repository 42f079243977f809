"""Every scene of an explorable, computed now and packed for a page that has no kernel."""

import base64
import gzip
import itertools
import json
from typing import Any

from bestline.show.explorable import Explorable
from bestline.show.player import as_json


def pack(explorable: Explorable) -> str:
    """What controls.js needs, in a tag for the page.

    `scenes` has one entry for each setting of the sliders, the last slider changing fastest. A
    scene names its parts by their places in `parts`, so that what repeats is stored only once. A
    film's captions are stored by columns of words, because most columns are the same in all scenes.
    """
    parts: dict[str, int] = {}
    words: dict[str, int] = {}  # apart from the numbers, since each compresses better alone

    def place(part: Any, among: dict[str, int] = parts) -> int:
        return among.setdefault(as_json(part), len(among))

    scenes = []
    for stops in itertools.product(*(range(len(s.options)) for s in explorable.sliders.values())):
        scene = explorable.scene_at(stops)
        marks = [
            list(map(place, [_steps(m["x"]), _steps(m["y"]), m["windows"], m["style"]]))
            for m in scene["marks"]
        ]
        columns = itertools.zip_longest(*(caption.split(" ") for caption in scene["captions"]))
        scenes.append({"marks": marks, "words": [place(each, words) for each in columns]})
    whole = {
        "stage": explorable.stage,
        "stops": explorable.first_stops,
        "scenes": scenes,
        "parts": [json.loads(part) for part in parts],
        "words": [json.loads(column) for column in words],
    }
    return squeeze(whole)


def squeeze(data: Any) -> str:
    """JSON, gzipped, in base64, inside a tag that holds data. unpack.js reads it."""
    packed = base64.b64encode(gzip.compress(as_json(data).encode(), mtime=0)).decode()
    return f'<script type="application/octet-stream">{packed}</script>'


def _steps(values: list[int | None]) -> list[int | None]:
    """Each value as the step from the one before: small numbers, which compress well."""
    steps, pen = [], 0
    for value in values:
        steps.append(None if value is None else value - pen)
        if value is not None:
            pen = value
    return steps

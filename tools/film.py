"""Film lesson 10's descent in JupyterLab, for the README: python tools/film.py"""

import io
import sys
import tempfile
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT / "tests"))

import gestures  # noqa: E402
import lab  # noqa: E402

if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        lab.server(folder) as address,
        lab.browser() as chromium,
        lab.notebook(chromium, address, "10_gradient_descent.ipynb") as page,
    ):
        lab.run_all(page)
        explorable, shots = page.locator(".bestline-explorable"), []
        lab.answer(page, gestures.GRADIENT % "")
        explorable.get_by_text("It takes the same path").wait_for()
        scrub = explorable.get_by_role("slider", name="Scrub")
        last = int(scrub.get_attribute("max"))
        for frame in [last, *range(12), *range(12, last, 2)]:
            scrub.fill(str(frame))
            scrub.blur()
            shots.append(Image.open(io.BytesIO(explorable.screenshot())).convert("RGB"))
    palette = shots[0].quantize(128)
    first, *rest = (shot.quantize(palette=palette, dither=Image.Dither.NONE) for shot in shots)
    pauses = [1500] + [250] * 12 + [100] * (len(rest) - 12)  # ms
    first.save(
        ROOT / "docs/descent.gif", append_images=rest, duration=pauses, loop=0, save_all=True
    )

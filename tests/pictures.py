"""Small pictures and Universal VTT files, made on the spot."""

import json
import random
from base64 import b64encode
from io import BytesIO

from PIL import Image

RED, BLUE = (255, 0, 0), (0, 0, 255)


def saved(image, kind="PNG", **options):
    out = BytesIO()
    image.save(out, kind, **options)
    return out.getvalue()


def flag(across=440, down=460):
    """Blue, but for a red top left quarter."""
    image = Image.new("RGB", (across, down), BLUE)
    image.paste(RED, (0, 0, across // 2, down // 2))
    return image


def noise(across, down, seed=1):
    return Image.frombytes("RGB", (across, down), random.Random(seed).randbytes(3 * across * down))


def universal_vtt(image, squares, pixels, **more):
    size = dict(zip("xy", squares, strict=True))
    resolution = {"map_origin": {"x": 2, "y": 1}, "map_size": size, "pixels_per_grid": pixels}
    fields = {"format": 0.3, "resolution": resolution, "image": b64encode(saved(image)).decode()}
    return json.dumps(fields | more).encode()


def give_map(fight, name="Cave 22x23.png", image=None):
    """Import a picture, and give its id."""
    from encounter.rosters.maps import lay_map, read_map

    lay_map(fight, read_map(saved(image or flag()), name))
    return fight.state.map_picture

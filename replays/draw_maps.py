"""Draw the pictures of the example fights' maps, and put their ids in the scripts.

Run it from the project's root, and then make the logs again as README.md says. Lengths are metres.
"""

import math
import random
import re
from contextlib import contextmanager
from pathlib import Path

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

from encounter.log.pictures import picture_id

PIXELS = 128  # to a metre; the picture is saved at half that, which smooths its edges
INK, IRON = (38, 27, 21), (66, 64, 66)
OAK, PINE, STONE = (122, 80, 46), (176, 132, 82), (128, 124, 118)


class Canvas:
    def __init__(self, width, height, colour):
        self.width, self.height, self.rng = width, height, random.Random(7)
        self.image = Image.new("RGB", (width * PIXELS, height * PIXELS), colour)
        self.pen = ImageDraw.Draw(self.image)

    def about(self, middle, by):
        return middle + self.rng.uniform(-by, by)

    def vary(self, colour, by=0.08):
        return shade(colour, self.about(1, by))

    def line(self, points, colour=INK, width=0.03):
        self.pen.line(pixels(points), colour, round(width * PIXELS), "curve")

    def shape(self, points, colour, edge=INK):
        self.pen.polygon(pixels(points), colour)
        if edge:
            self.line([*points, *points[:2]], edge)

    def box(self, x, y, width, height, colour, turn=0, edge=INK):
        """About its middle, turned by so many degrees."""
        corners = [(a * width / 2, b * height / 2) for a, b in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
        self.shape(turned(corners, x, y, turn), colour, edge)

    def disc(self, x, y, radius, colour, edge=INK, rough=0):
        sides = 9 if rough else 40
        rim = [polar(x, y, radius * self.about(1, rough), 360 * n / sides) for n in range(sides)]
        self.shape(rim, colour, edge)

    def boards(self, x, y, width, height, colour, turn=0, board=0.35):
        """Planks that run along the width."""
        count = max(1, round(height / board))
        for n in range(count):
            aside, wood = (n + 0.5) * height / count - height / 2, self.vary(colour)
            self.box(*turned([(0, aside)], x, y, turn)[0], width, height / count, wood, turn, None)
            for _grain in range(int(3 * width)):
                start, at = self.about(0, width / 2), self.about(aside, 0.4 * height / count)
                ends = [(start, at), (min(start + self.about(0.8, 0.5), width / 2), at)]
                self.line(turned(ends, x, y, turn), self.vary(wood, 0.14), 0.018)
            middle = turned([(0, aside)], x, y, turn)[0]
            self.box(*middle, width, height / count, None, turn, shade(colour, 0.5))

    def clouds(self, metres):
        """Smooth grey noise, with blobs of about this size."""
        size = int(self.width / metres) + 1, int(self.height / metres) + 1
        coarse = Image.frombytes("L", size, self.rng.randbytes(size[0] * size[1]))
        return coarse.resize(self.image.size, Image.Resampling.BICUBIC)

    def mottle(self, metres, strength):
        grey = self.clouds(metres).point(lambda level: 128 + (level - 128) * strength)
        self.image.paste(ImageChops.overlay(self.image, grey.convert("RGB")))

    @contextmanager
    def layer(self, height=0.0, blur=0.0):
        """What is drawn within casts a shadow for its `height`, or is softened by `blur`."""
        layer = Image.new("RGBA", self.image.size)
        self.pen = ImageDraw.Draw(layer)
        yield
        mask = layer.getchannel("A")
        if height:
            shadow = mask.filter(ImageFilter.GaussianBlur(height * PIXELS))
            shadow.paste(shadow.copy(), (round(0.7 * height * PIXELS),) * 2)
            self.image.paste((14, 12, 20), mask=shadow.point(lambda it: it * 0.75))
        if blur:
            layer = layer.convert("RGBa").filter(ImageFilter.GaussianBlur(blur * PIXELS))
            layer = layer.convert("RGBA")
        self.image.paste(layer, mask=layer)
        self.pen = ImageDraw.Draw(self.image)

    def light(self, gloom, lamps):
        """Darken everything to `gloom`, but for round each lamp's x, y and reach."""
        lit = Image.new("L", self.image.size)
        for x, y, reach in lamps:
            glow, side = Image.new("L", lit.size), round(2 * reach * PIXELS)
            falloff = Image.radial_gradient("L").point(lambda it: 255 * max(1 - it / 180, 0) ** 1.4)
            glow.paste(falloff.resize((side, side)), pixels([(x - reach, y - reach)])[0])
            lit = ImageChops.screen(lit, glow)
        tint = ImageOps.colorize(lit, gloom, (205, 172, 124))
        self.image.paste(ImageChops.overlay(self.image, tint))


def pixels(points):
    return [(round(x * PIXELS), round(y * PIXELS)) for x, y in points]


def shade(colour, by):
    return tuple(min(round(part * by), 255) for part in colour)


def polar(x, y, radius, degrees):
    return turned([(radius, 0)], x, y, degrees)[0]


def turned(points, x, y, degrees):
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return [(x + a * cos - b * sin, y + a * sin + b * cos) for a, b in points]


def barrel(it, x, y, radius=0.5):
    for share, colour in ((1, OAK), (0.88, IRON), (0.76, it.vary(PINE))):
        it.disc(x, y, radius * share, colour)
    turn = it.about(0, 90)
    for aside in (-0.25 * radius, 0.25 * radius):
        it.line(turned([(-0.7 * radius, aside), (0.7 * radius, aside)], x, y, turn), OAK)


def crate(it, x, y, side=1.0, turn=0):
    it.box(x, y, side, side, OAK, turn)
    it.boards(x, y, 0.78 * side, 0.78 * side, PINE, turn, 0.2)
    it.box(x, y, 1.05 * side, 0.14, OAK, turn + 45)


def mug(it, x, y):
    it.line([(x, y), polar(x, y, 0.22, it.about(0, 180))], IRON, 0.07)
    it.disc(x, y, 0.14, (172, 174, 176))
    it.disc(x, y, 0.09, (226, 178, 84), None)


def fire(it, x, y):
    for turn in (15, 80, 140):
        it.box(x, y, 1.1, 0.18, (58, 38, 26), turn)
    for radius, colour in ((0.42, (222, 82, 24)), (0.3, (252, 160, 44)), (0.15, (255, 236, 160))):
        it.disc(x, y, radius, colour, None, rough=0.35)


def tavern():
    it = Canvas(24, 16, INK)
    for row in range(32):
        x = it.about(-2, 2)
        while x < 24:
            length = it.about(4, 1.5)
            it.boards(x + length / 2, row / 2 + 0.25, length, 0.5, (146, 108, 70), board=0.5)
            x += length
    for x in range(4):
        for y in range(5):
            it.box(9.8 + x * 0.8, 0.5 + y * 0.5, 0.8, 0.5, it.vary(STONE, 0.12))
    with it.layer(0.03):
        for inset, colour in enumerate([(96, 34, 32), (190, 150, 84), (44, 62, 76), (124, 44, 38)]):
            it.box(11, 8, 7.4 - 0.34 * inset, 5 - 0.34 * inset, colour, 2, None)
        for x, side in ((-2.1, 0.9), (0, 2), (2.1, 0.9)):
            for share, colour in ((1, (178, 134, 78)), (0.88, (44, 62, 76)), (0.45, (124, 44, 38))):
                it.box(11 + x, 8 + x / 28, side * share, side * share, colour, 47, None)
    it.mottle(1.6, 0.14)
    tables = [(4, 3.6), (17, 12.6), (8.4, 13)]
    with it.layer(0.08):
        for x, y in tables:
            for turn in (20, 140, 255):
                it.disc(*polar(x, y, 1.5, it.about(turn, 15)), 0.33, it.vary(OAK))
        for y in (3, 4.8, 6.6, 8.4):
            it.disc(it.about(18.9, 0.15), y, 0.33, it.vary(OAK))
        for x in (1.5, 3.9):
            it.boards(x, 8.6, 3.8, 0.5, OAK, 90)
        for _card in range(11):
            x, y = it.about(11.4, 1.5), it.about(5.6, 0.9)
            it.box(x, y, 0.22, 0.32, (240, 232, 210), it.about(0, 90), None)
            it.disc(x, y, 0.045, it.rng.choice([INK, (180, 36, 30)]), None)
            it.disc(it.about(11.4, 1.6), it.about(5.6, 1), 0.06, (244, 198, 70), None)
        for step in range(8):
            it.boards(1 + step * 0.55, 14.2, 2.4, 0.55, shade(PINE, 1.1 - step * 0.06), 90, 0.55)
    with it.layer(0.16):
        it.box(2.9, 12.95, 4.6, 0.16, OAK)
        it.boards(2.7, 8.6, 4, 1.4, PINE, 90)
        it.boards(11.4, 4.5, 2.6, 1.3, PINE, -12)
        for x, y in tables:
            it.disc(x, y, 1.05, OAK)
            it.disc(x, y, 0.93, PINE, shade(OAK, 0.8))
            for aside in (-0.55, -0.18, 0.18, 0.55):
                half = math.sqrt(0.93**2 - aside**2)
                it.line(turned([(-half, aside), (half, aside)], x, y, 20 * x), OAK, 0.02)
        it.boards(20.2, 5.3, 9.4, 1.1, shade(OAK, 0.85), 90)
        it.boards(21.2, 9.9, 3.1, 1.1, shade(OAK, 0.85))
        for y in (1.3, 2.5, 3.7, 7.6):
            barrel(it, it.about(22.7, 0.08), y, 0.55)
        it.boards(23, 5.7, 2.4, 0.7, OAK, 90)
        barrel(it, 21.4, 14.7)
        crate(it, 22.6, 14.5, 1.2, 6)
        crate(it, 22.7, 13.2, 0.9, -14)
    with it.layer(0.04):
        for x, y in [*tables, (2.7, 7.6), (2.7, 9.6)]:
            mug(it, *polar(x, y, 0.5, it.about(0, 60)))
            it.disc(x - 0.36, y + 0.36, 0.24, (226, 216, 196))
            it.disc(x - 0.36, y + 0.36, 0.13, (168, 100, 48), None, rough=0.3)
            it.disc(x, y - 0.1, 0.09, (255, 244, 190), (200, 140, 50))
        for y in (2.6, 4.9, 5.4, 8.2):
            mug(it, it.about(20.2, 0.2), y)
        for n in range(7):
            glass = it.rng.choice([(52, 112, 70), (120, 40, 44), (70, 96, 130)])
            it.disc(it.about(23, 0.14), 4.75 + n * 0.32, 0.12, glass)
    with it.layer(0.28):
        for n in range(25):
            for x, y, turn in ((n, 0.25, 0), (n, 15.75, 0), (0.25, n, 90), (23.75, n, 90)):
                if not (y > 15.5 and n in (12, 13)):
                    it.box(x, y, 1, 0.7, it.vary((104, 100, 98), 0.15), turn)
        it.boards(12.3, 15.25, 1.9, 0.18, OAK, -32)
        it.box(11, 0.9, 3.4, 1.5, shade(STONE, 0.8))
        it.box(11, 1.1, 2.3, 1.1, (30, 22, 20))
        fire(it, 11, 1.1)
    it.mottle(0.06, 0.07)
    candles = [(x, y, 4) for x, y in [*tables, (2.7, 8.6), (20.5, 5)]]
    it.light((78, 80, 100), [(11, 1.2, 8), (11.5, 8.5, 7), *candles])
    return it.image


def tree(it, x, y, radius):
    for tier in range(5):
        reach, green = radius * (1 - tier * 0.19), shade((46, 84, 46), 0.85 + tier * 0.19)
        for _tuft in range(int(46 * reach)):
            out = reach * it.rng.random() ** 0.4
            spot = polar(x - tier * 0.1, y - tier * 0.1, out, it.about(0, 180))
            it.disc(*spot, it.about(0.28, 0.1), it.vary(green, 0.1), shade(green, 0.78), 0.25)


def ferry():
    it = Canvas(28, 18, (106, 134, 70))
    it.mottle(2.5, 0.18)
    for _blade in range(7000):
        x, y = it.about(11, 11), it.about(9, 9)
        tip = it.about(x, 0.09), y - it.about(0.16, 0.06)
        it.line([(x, y), tip], it.vary((104, 136, 66), 0.26), 0.025)

    def road(x):
        return 9 + 2.2 * math.sin((19 - x) / 7) ** 2

    def bank(y):
        return 20.4 + 1.1 * math.sin(y / 3.1) + 0.3 * math.sin(y * 1.1)

    def river(beyond, colour):
        edge = [(bank(n / 4) + beyond, n / 4) for n in range(73)]
        it.shape([*edge, (28, 18), (28, 0)], colour, None)

    with it.layer(blur=0.14):
        for n in range(90):
            it.disc(n / 4, road(n / 4), 1.6 + n / 70, it.vary((172, 144, 100), 0.03), None, 0.2)
        river(-1.3, (196, 176, 128))
    with it.layer(blur=0.05):
        for aside in (-0.65, 0.65):
            ruts = [(n / 2, it.about(road(n / 2) + aside, 0.04)) for n in range(37)]
            it.line(ruts, (144, 116, 80), 0.18)
    river(-0.1, (214, 224, 206))
    river(0, (112, 158, 146))
    with it.layer(blur=0.5):
        river(1.2, (66, 124, 134))
        river(3.2, (44, 96, 120))
    for _ripple in range(170):
        y = it.about(9, 9)
        x = bank(y) + it.about(4.6, 4)
        wave = [(x + 0.05 * math.sin(n + y), y + n / 7) for n in range(it.rng.randint(3, 9))]
        it.line(wave, it.vary((104, 156, 166)), 0.025)
    it.mottle(0.7, 0.08)
    with it.layer(0.05):
        for _pebble in range(110):
            x = it.about(10, 9.5)
            it.disc(x, it.about(road(x), 2.6), it.about(0.07, 0.04), it.vary(STONE, 0.2), None, 0.3)
        for _flower in range(70):
            petal = it.rng.choice([(240, 236, 214), (238, 204, 88)])
            it.disc(it.about(9, 9), it.rng.choice([4, 16]) + it.about(0, 2), 0.05, petal, None)
        for y in (1, 2.2, 3.1, 4.6, 13.4, 14.5, 16.2, 17):
            for _reed in range(26):
                root = it.about(bank(y), 0.35), it.about(y, 0.35)
                tip = polar(*root, it.about(0.55, 0.2), it.about(-70, 55))
                it.line([root, tip], it.vary((112, 132, 58), 0.25), 0.04)
        for n in range(10):
            it.disc(*polar(14.6, 14.8, 0.75, 36 * n), 0.2, it.vary(STONE), rough=0.2)
        fire(it, 14.6, 14.8)
    with it.layer(0.15):
        it.boards(20.8, 9, 2.6, 5, (150, 120, 84), 90)
        for n in range(9):
            it.box(25.4, 7.2 + n * 0.45, it.about(3.9, 0.12), 0.45, it.vary(OAK, 0.14))
        it.boards(25.4, 9, 3.3, 3, PINE, 90)
        for x in (18.5, 20.8, 23.1):
            for y in (7.7, 10.3):
                it.disc(x, y, 0.2, OAK)
        it.line([(18.5, 7.7), (23.1, 7.7), (28, 7.5)], (222, 200, 150), 0.06)
        it.boards(12.8, 15.4, 2, 0.45, OAK, 70, 0.45)
    with it.layer(0.18):
        for x, y in ((26.2, 9.9), (17.4, 5.6), (16.5, 5.1)):
            barrel(it, x, y, 0.45)
        crate(it, 25.9, 8.5, 1, 10)
        crate(it, 17.4, 12.4, 1.1, 20)
        for x, y, radius in ((6.2, 6.4, 0.8), (7.3, 6.9, 0.45), (8, 15.4, 0.6), (23, 15, 0.6)):
            it.disc(x, y, radius, shade(STONE, 0.9), rough=0.18)
            it.disc(x - radius / 6, y - radius / 6, 0.6 * radius, shade(STONE, 1.15), None, 0.2)
    with it.layer(0.4):
        for row in (*range(5), *range(9, 4, -1)):
            slate = (150, 84, 60) if row < 5 else (116, 62, 48)
            for n in range(11):
                spot = turned([(n * 0.46 - 2.3, row * 0.38 - 1.7)], 13, 2.8, 6)[0]
                it.box(*spot, 0.46, 0.44, it.vary(slate), 6, shade(slate, 0.6))
        it.box(13, 2.8, 5.2, 0.22, OAK, 6)
        it.box(14.4, 2.1, 0.8, 0.8, STONE, 6)
        it.box(14.4, 2.1, 0.42, 0.42, INK, 6)
        for x, y, radius in ((1.4, 4.6, 1.7), (2.6, 1.4, 2.2), (6.8, 0.9, 1.6), (1.8, 16.6, 2.1)):
            tree(it, x, y, radius)
        tree(it, 5.4, 17.6, 1.4)
    it.mottle(0.06, 0.07)
    it.light((116, 118, 124), [(14.6, 14.8, 2.5)])
    return it.image


if __name__ == "__main__":
    for draw, file, scripts in (
        (tavern, Path("replays/tavern-brawl.webp"), "tavern-brawl*.fight"),
        (ferry, Path("encounter/campaign/example.webp"), "example.fight"),
    ):
        draw().reduce(2).save(file, quality=72, method=6)
        for script in file.parent.glob(scripts):
            text = re.sub(
                r"\b[0-9a-f]{20}\b", picture_id(file.read_bytes()), script.read_text("utf-8")
            )
            script.write_text(text, "utf-8", newline="\n")

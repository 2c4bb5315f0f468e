"""A mouse or a finger on a window's map. Points are in metres."""

from selenium.webdriver.remote.command import Command

_ON_THE_SCREEN = """
document.getElementById("stage").scrollIntoView({ block: "nearest" });
for (const glide of document.getAnimations()) glide.finish();
const { x, y } = new DOMPoint(...arguments).matrixTransform(
  document.querySelector("#map svg").getScreenCTM());
return { x: Math.round(x), y: Math.round(y) };
"""
_DOWN, _UP = ({"type": it, "button": 0} for it in ("pointerDown", "pointerUp"))


class Pointer:
    def __init__(self, window, kind="mouse"):
        self._window, self._kind = window, kind

    @property
    def view(self):
        """The left, top, width and height of what is in sight."""
        return [*map(float, self._window.find("#map svg").get_dom_attribute("viewBox").split())]

    def click(self, point):
        self._perform([self._to(point), _DOWN, _UP])

    def drag(self, start, end, release=True):
        self._perform(self._stroke(start, end)[: None if release else -1])

    def release(self):
        self._perform([_UP])

    def pinch(self, one, other):
        """Each finger goes from the first of its two points to the second."""
        self._perform(self._stroke(*one), self._stroke(*other))

    def scroll(self, point, pixels):
        turn = self._to(point) | {"type": "scroll", "deltaX": 0, "deltaY": pixels}
        self._send([{"type": "wheel", "id": "wheel", "actions": [turn]}])

    def _stroke(self, start, end):
        halfway = [(one + other) / 2 for one, other in zip(start, end, strict=True)]
        return [self._to(start), _DOWN, self._to(halfway), self._to(end), _UP]

    def _to(self, point):
        self._window.find("body:not(.behind) #map svg")
        pixel = self._window.run(_ON_THE_SCREEN, *point)
        return {"type": "pointerMove", "duration": 20, "origin": "viewport", **pixel}

    def _perform(self, *strokes):
        device = {"type": "pointer", "parameters": {"pointerType": self._kind}}
        named = ({"id": f"{self._kind}{n}", "actions": it} for n, it in enumerate(strokes))
        self._send([device | it for it in named])

    def _send(self, devices):
        self._window.driver.execute(Command.W3C_ACTIONS, {"actions": devices})

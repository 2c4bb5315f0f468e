"""The scripts, styles and pictures that the pages load."""

from functools import cache
from importlib.resources import files
from pathlib import PurePath

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from encounter.views.pages import stylesheet

_MEDIA = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


async def asset(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in _assets():
        raise HTTPException(404)
    return Response(_assets()[name], media_type=_MEDIA[PurePath(name).suffix])


@cache
def _assets() -> dict[str, bytes]:
    static = files("encounter.web").joinpath("static")
    found = {
        prefix + it.name: it.read_bytes()
        for prefix, folder in (("", static), ("vendor/", static.joinpath("vendor")))
        for it in folder.iterdir()
        if it.name.endswith(tuple(_MEDIA))
    }
    return found | {"style.css": stylesheet().encode()}

"""The GM uploads a map, and every page fetches its picture once."""

import pytest

from tests.pictures import flag, saved


def upload(table, data, path="/map", **query):
    query = {"key": table.key, "expect": table.record, **query}
    return table.client.post(path, params=query, files=[("files", ("Cave 22x23.png", data))])


@pytest.mark.parametrize("path", ["/map", "/roster"])
def test_an_upload_is_served_for_good_to_whoever_knows_its_id(table, path):
    assert "33 × 34.5 m" in upload(table, saved(flag()), path, square="1.5").json()["text"]
    picture = table.state.map_picture
    reply = table.client.get(f"/map/{picture}.webp")
    assert reply.content == table.shell.picture(picture)
    assert reply.headers["content-type"] == "image/webp"
    assert "immutable" in reply.headers["cache-control"]
    unknown = table.client.get(f"/map/{'0' * 20}.webp")
    assert (unknown.status_code, unknown.headers["cache-control"]) == (404, "no-store")


def test_a_keyless_stale_or_broken_upload_writes_nothing(table, log):
    before, png = log.read_bytes(), saved(flag())
    assert upload(table, png, key="").status_code == 403
    assert upload(table, png, expect=0).status_code == 409
    assert "is damaged" in upload(table, png[:99]).json()["error"]
    assert log.read_bytes() == before

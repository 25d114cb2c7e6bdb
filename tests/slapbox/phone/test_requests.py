"""The real server's answers, with one real game behind it."""

import json
import os
import socket
from pathlib import Path

import pytest

from phone_media import photo
from running_box import RunningBox
from slapbox.phone.routes import box, editions, history, players, settings, table, uploads
from slapbox.store.editions import load_edition


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with RunningBox(tmp_path_factory.mktemp("box")) as running:
        yield running.invited()


@pytest.fixture
def lobby(running):
    yield running
    for seat in range(1, 9):
        running.ask("DELETE", f"seats/{seat}")


def reason(answer):
    return answer[0], answer[1]["reason"]


def every_request():
    examples = {
        "seat": "1",
        "name": "classic",
        "number": "1",
        "kind": "sound",
        "command": "start",
    }
    for part in (box, editions, history, players, settings, table, uploads):
        for route in part.routes:
            pieces = (
                each[1:].partition(":")[0].rstrip("}") if each[0] == "{" else each
                for each in route.path.split("/")
            )
            yield route.method, "/".join(examples.get(each, each) for each in pieces)
    yield from (("GET", "live"), ("GET", "files/0"))


def test_without_the_key_nothing_can_be_read_or_changed(running):
    wrong = [running.meanwhile(method, f"/{'A' * 22}/{path}", {}) for method, path in every_request()]
    assert {reason(each.result()) for each in wrong} == {(403, "no_key")}
    assert {running.fetch(method, f"/{path}", {})[0] for method, path in every_request()} == {404}
    assert running.fetch("GET", "/")[0] == 403
    assert running.fetch("GET", "/page/../door.py")[0] in (403, 404)
    assert running.fetch("GET", "/art/pod.py")[0] == 404


@pytest.mark.parametrize(
    ("headers", "why"),
    [
        ({"Host": "elsewhere.example"}, "other_host"),
        ({"Origin": "http://elsewhere.example"}, "other_site"),
        ({"Origin": "http://127.0.0.1:1"}, "other_site"),
        ({"Origin": "null"}, "other_site"),
    ],
)
def test_another_host_or_origin_is_refused_even_with_the_key(lobby, headers, why):
    assert reason(lobby.fetch("PUT", "seats/1", {}, headers)) == (403, why)
    assert reason(lobby.fetch("POST", "/code", {"code": lobby.invitation["code"]}, headers)) == (403, why)
    assert lobby.state()["joined"] == []


@pytest.mark.parametrize(
    "body", [b"", b"\xff{", b"[" * 5000, {"name": 7}, {"handicap": 9000}, b'{"name": "\\ud800"}']
)
def test_a_body_that_makes_no_sense_is_refused(lobby, body):
    assert reason(lobby.fetch("PUT", "seats/1", body)) == (400, "unreadable")


def test_a_request_that_is_not_http_leaves_no_traceback(running):
    with socket.create_connection((running.url.hostname, running.url.port)) as connection:
        connection.sendall(b"\x16\x03\x01 a browser that tries https first\r\n\r\n")
        assert b" 400 " in connection.recv(100)
    assert "Traceback" not in running.log.read_text()


def test_of_eight_who_take_one_seat_at_once_one_gets_it(lobby):
    asked = [lobby.meanwhile("PUT", "seats/3", {"name": f"Player {n}"}) for n in range(8)]
    assert sorted(each.result()[0] for each in asked) == [200] + [409] * 7


def test_two_seats_never_go_by_one_name(lobby):
    lobby.ask("PUT", "seats/1", {"name": " Zoe\u0308 "})
    for name in ("ZOË", "green"):
        assert reason(lobby.fetch("PUT", "seats/2", {"name": name})) == (409, "name_taken")
    assert reason(lobby.fetch("PUT", "seats/2", {"name": "a\x07"})) == (400, "bad_name")
    lobby.ask("PUT", "seats/2", {"name": "Zoë", "was_at": 1})
    lobby.state(lambda state: [(each["seat"], each["name"]) for each in state["joined"]] == [(2, "Zoë")])


def test_a_phone_cannot_name_a_file_by_its_path(lobby):
    own = str(lobby.home / "config/layout.toml")
    for key in ("edition", "layout", "piper_model"):
        assert reason(lobby.fetch("PUT", f"settings/{key}", {"value": own})) == (400, "no_paths")
    assert reason(lobby.fetch("PUT", "seats/1", {"avatar": own})) == (404, "file_gone")
    assert reason(lobby.fetch("GET", "editions/..%2Flayout.toml/pack")) == (404, "no_edition")
    assert reason(lobby.fetch("DELETE", "editions/classic")) == (403, "built_in")


def test_a_bad_setting_or_rule_is_refused_by_name(running):
    for path, value in (("settings/volume", 101), ("rules/early_ms", -1), ("rules/no_such", True)):
        status, refused = running.fetch("PUT", path, {"value": value})
        assert status == 422 and path.partition("/")[2] in refused["error"]
    assert reason(running.fetch("PUT", "rules/win", {"value": [[[]]]})) == (400, "unreadable")
    assert running.state()["settings"]["rules"] == {}


def test_every_listed_setting_takes_its_own_value_back(running):
    listing = running.ask("GET", "settings")
    for form in listing["settings"]:
        running.ask("PUT", f"settings/{form['key']}", {"value": form["value"]})
    for form in listing["rules"]:
        running.ask("PUT", f"rules/{form['key']}", {"value": form["value"]})
        running.ask("PUT", f"rules/{form['key']}", {"value": None})
    assert running.ask("GET", "settings") == listing


def test_an_upload_past_its_limit_is_refused_before_it_is_sent(running):
    for kind, path in (("picture", "uploads/picture"), ("pack", "packs"), ("backup", "restore")):
        too_long = {"Content-Length": str(uploads.LIMITS[kind] + 1)}
        assert reason(running.fetch("POST", path, b"x", too_long)) == (413, "too_large")
    assert reason(running.fetch("POST", "uploads/sound", b"")) == (400, "empty_file")


def test_a_photo_is_kept_only_as_the_importers_copy(running):
    original = photo(size=(1600, 1200))
    copy = running.ask("GET", running.ask("POST", "uploads/picture", original)["url"])
    assert b"Exif" in original and b"Exif" not in copy
    assert [path.read_bytes() for path in (running.home / "cache/phone").rglob("*")] == [copy]
    status, refused = running.fetch("POST", "uploads/picture?name=notes.txt", b"no picture")
    assert status == 422 and "notes.txt" in refused["error"] and str(running.home) not in json.dumps(refused)


def test_an_edition_that_is_added_again_can_be_told_from_the_first(running):
    pack, title = running.ask("GET", "editions/classic/pack"), load_edition("classic").title
    names = [running.ask("POST", "packs?name=theirs.slapbox", pack)["name"] for _ in range(2)]
    titles = {each["name"]: each["title"] for each in running.ask("GET", "editions")}
    assert [titles[name] for name in names] == [f"{title} 2", f"{title} 3"]


def test_a_copy_of_an_edition_keeps_its_specials_rules_and_theme_and_takes_a_free_name(running):
    holiday = load_edition("holiday")
    words = next(each for each in running.ask("GET", "editions") if each["name"] == "holiday")["words"]
    draft = {"title": "Holiday!", "language": "en", "words": words, "like": "holiday"}
    assert running.ask("POST", "editions", draft) == {"name": "holiday-2"}
    copy = load_edition(str(running.home / "config/editions/holiday-2/holiday-2.toml"))
    assert (copy.specials, copy.rules, copy.theme) == (holiday.specials, holiday.rules, holiday.theme)
    assert [card.picture for card in copy.words] == [card.picture for card in holiday.words]


def test_the_server_loads_no_screen_and_the_game_has_no_ip_socket(running):
    running.ask("GET", "editions")
    assert "pygame" not in Path(f"/proc/{running.server_pid}/maps").read_text()

    def ip_sockets(pid):
        tables = (Path(f"/proc/{pid}/net", name) for name in ("tcp", "tcp6", "udp", "udp6"))
        lines = [line for table in tables if table.exists() for line in table.read_text().splitlines()[1:]]
        held = {str(each.resolve().name) for each in Path(f"/proc/{pid}/fd").iterdir()}
        return held & {f"socket:[{line.split()[9]}]" for line in lines}

    assert ip_sockets(running.server_pid) and not ip_sockets(running.process.pid)


def test_the_server_keeps_to_the_last_core(running):
    assert os.sched_getaffinity(running.server_pid) == {max(os.sched_getaffinity(0))}


def test_typing_a_remembered_name_keeps_its_help_unless_other_help_is_chosen(running):
    def sits(**person):
        running.ask("PUT", "seats/7", {"name": "Wren", **person})
        (kept,) = (each for each in running.ask("GET", "players") if each["name"] == "Wren")
        running.ask("DELETE", "seats/7")
        return kept["handicap"], kept["actions"]

    assert [sits(handicap=150, actions=False), sits(), sits(handicap=120)] == [(150, False)] * 2 + [
        (120, True)
    ]

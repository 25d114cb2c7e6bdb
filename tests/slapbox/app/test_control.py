import json
import os

import pytest

from living_room import Room
from slapbox.app import control
from slapbox.app.link import Link
from slapbox.devices import cores
from slappad.clock import MS


class FakeLink:
    def __init__(self):
        self.sent, self.lines, self.exchanges = [], [], 0

    def send(self, **message):
        self.sent.append(message)

    def exchange(self):
        self.exchanges += 1
        lines, self.lines = self.lines, []
        return lines

    def hang_up(self):
        pass

    reap = hang_up


@pytest.fixture
def link(monkeypatch):
    link = FakeLink()
    monkeypatch.setattr(control, "Link", lambda: link)
    return link


@pytest.fixture
def served(link):
    """A control on a real stage, and a function that gives it requests and returns the answers so far."""
    with Room() as room:
        tended = control.Control(("127.0.0.1", 0), lambda _line: None)
        tended.attach(room.stage)

        def ask(*requests, quiet=False):
            link.lines += [json.dumps({"id": n, "do": do, "with": fields}) for n, do, fields in requests]
            tended.tend(room.stage.now_ns, quiet=quiet)
            return {each["id"]: each for each in link.sent if "id" in each}

        yield room.stage, ask


def test_in_a_slap_window_a_pause_is_taken_and_a_new_edition_waits(served):
    stage, ask = served
    answers = ask((1, "ChangeSettings", {"changes": {"edition": "holiday"}}), (2, "Pause", {}), quiet=True)
    assert list(answers) == [2] and stage.edition.name == "classic"
    assert list(ask()) == [2, 1] and stage.edition.name == "holiday"


def test_a_slap_window_reads_seldom_and_builds_a_state_only_after_an_event(served, link, monkeypatch):
    stage, ask = served
    ask()
    snapshot, built = control.remote.snapshot, []
    monkeypatch.setattr(control.remote, "snapshot", lambda stage: built.append(1) or snapshot(stage))
    link.exchanges = 0
    for _poll in range(501):
        stage.now_ns += 2 * MS
        ask(quiet=True)
    assert (link.exchanges, len(built)) == (10, 0)
    stage.announce("card")
    ask(quiet=True)
    assert (link.exchanges, len(built)) == (11, 1)


def test_the_server_runs_only_when_the_game_leaves_a_processor_idle():
    link = Link()
    policy = os.sched_getscheduler(link._child.pid)
    link._child.kill()
    link.hang_up()
    link.reap()
    assert policy == os.SCHED_IDLE


def test_the_game_keeps_off_the_servers_core_until_it_hangs_up(monkeypatch):
    asked = []
    monkeypatch.setattr(cores, "CORES", [0, 1, 2, 3])
    monkeypatch.setattr(cores, "GAME_CORES", [0, 1, 2])
    monkeypatch.setattr(os, "sched_setaffinity", lambda thread, allowed: asked.append((thread, allowed)))
    link = Link()
    link._child.kill()
    link.hang_up()
    link.reap()
    assert [allowed for thread, allowed in asked if thread == os.getpid()] == [[0, 1, 2], [0, 1, 2, 3]]


def test_what_the_page_needs_to_open_is_answered_in_a_slap_window(served):
    _stage, ask = served
    assert list(ask((1, "ListPlayers", {}), (2, "ListOutputs", {}), quiet=True)) == [1, 2]


@pytest.mark.parametrize(
    ("do", "fields"),
    [
        ("Dance", {}),
        ("Leave", {"seat": "one"}),
        ("ChangeSettings", {"changes": {"colour": 1}}),
        ("Reopen", {"changes": {"volume": -1}}),
    ],
)
def test_a_request_that_makes_no_sense_is_answered_and_the_game_goes_on(served, do, fields):
    stage, ask = served
    before = stage.settings
    assert "problem" in ask((1, do, fields))[1]
    assert stage.settings == before and stage.phone.wanted

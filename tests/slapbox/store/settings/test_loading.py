import json
import re
from pathlib import Path

import pytest

from slapbox.game.game import Length
from slapbox.game.rules import Rules
from slapbox.store.settings import Settings, load_settings, tempo_ms
from slapbox.store.settings.saving import as_toml
from slappad.problem import Problem

DOCS = (Path(__file__).parents[4] / "docs/player/settings.md").read_text(encoding="utf-8")


def test_no_file_gives_the_defaults():
    assert load_settings() == Settings()


def test_a_file_that_was_asked_for_must_be_there(tmp_path):
    with pytest.raises(Problem, match=r"gone\.toml: cannot be read"):
        load_settings(path=tmp_path / "gone.toml")


def test_a_flag_overrides_the_file_and_none_is_no_flag(write):
    write("seats = 5\nvolume = 10\nvoice = true")
    assert load_settings({"seats": "6", "volume": None, "voice": False}) == Settings(
        seats=6, volume=10, voice=False
    )


def test_a_rule_flag_keeps_the_files_other_rules(write):
    write("[rules]\nTwo-Seats = true\nmax_hand = 12")
    assert load_settings({"rules": {"max_hand": "5"}}).rules == {"two_seats": True, "max_hand": 5}


def test_paths_count_from_the_file_and_names_stay_names(write):
    folder = write('edition = "mine.toml"\nlayout = "party"\npiper_model = "voices/a.onnx"').parent
    assert load_settings() == Settings(
        edition=str(folder / "mine.toml"), layout="party", piper_model=str(folder / "voices/a.onnx")
    )


@pytest.mark.parametrize(("tempo", "expected"), [("", 2000), ("Quick", 850), ("900", 900), (700, 700)])
def test_a_tempo_is_a_name_a_number_or_the_rules_own(tempo, expected):
    assert tempo_ms(load_settings({"tempo": tempo}), Rules(plain_ms=2000)) == expected


def test_the_length_comes_from_three_keys():
    assert load_settings({"deals": 2, "minutes": 3, "limit_minutes": 4}).length == Length(
        deals=2, minutes=3, limit_minutes=4
    )


def test_a_window_may_be_typed_loosely():
    assert load_settings({"window": "800 X 450"}).window_size == (800, 450)


def test_both_ways_of_typing_an_accent_are_one_name():
    assert load_settings({"players": [" E\u0301lan "]}).players == ("\u00c9lan",)


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("volum = 3", "unknown key 'volum'. Did you mean 'volume'?"),
        ("seats = 9", "seats: expected a whole number <= 8"),
        ('tempo = "-5"', "tempo cannot be '-5'"),
        ('game = "zzz"', "Use one of: book, "),
        ("tempo = 100", "tempo cannot be 100"),
        ('tempo = "fast"', "slow, steady, quick, wild"),
        ('window = "10x10"', "window cannot be '10x10'"),
        ('players = ["thirteen long"]', "players[1]: 'thirteen long' cannot be a name"),
        ('players = ["Owl", "owl"]', "players[2]: 'owl' is given twice"),
        ('layout = "a\\u0000"', "layout holds a null character"),
        ("[rules]\ntwo_seat = true", "Did you mean 'two_seats'?"),
        ("[rules]\nvolume = 3", "Move it above the `[rules]` line"),
        ("two_seats = true", "Move it below a `[rules]` line"),
        ("seats =\u00a04", "the no-break space"),
        ("mode = \u201cbox\u201d", "the left double quotation mark"),
        pytest.param("a." * 3000 + "a = 1", "nested too deeply", id="deep"),
        pytest.param("x = {" + "'a' . " * 3000 + "a = 1}", "nested too deeply", id="deep inline"),
        ("format = 2", "format is 2"),
        pytest.param("#" * 70_000, "limit of 64 KiB", id="huge"),
    ],
)
def test_a_fault_in_the_file_is_one_line_that_names_it(write, slapbox, text, told):
    path = write(text)
    status, out, err = slapbox("config")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert str(path) in err and told in err


@pytest.mark.parametrize(
    ("flags", "told"),
    [
        (["--limit-minutes", "soon"], "--limit-minutes: expected a number"),
        (["--bots", "hardd"], "--bots cannot be 'hardd'. Did you mean 'hard'?"),
        (["--rule", "two_seats"], "--rule 'two_seats' has no value"),
        (["--rule", "max_hand=-1"], "--rule: max_hand: expected a whole number >= 0"),
        (["--edition", "\udcff"], "--edition"),
    ],
)
def test_a_bad_flag_is_named_as_a_flag(slapbox, flags, told):
    status, _, err = slapbox("config", *flags)
    assert status == 2 and err.startswith(f"slapbox: {told}")


def test_config_says_where_each_value_came_from(write, slapbox):
    write("seats = 4\nvolume = 10\n[rules]\ntwo_seats = true")
    shown = json.loads(slapbox("config", "--json", "--volume", 20, "--rule", "max_hand=12")[1])["settings"]
    assert [shown[key] for key in ("seats", "volume", "voice", "rules.two_seats", "rules.max_hand")] == [
        {"value": 4, "from": "file"},
        {"value": 20, "from": "flag"},
        {"value": True, "from": "default"},
        {"value": True, "from": "file"},
        {"value": 12, "from": "flag"},
    ]


def test_config_warns_of_an_edition_that_is_not_there(slapbox):
    status, out, err = slapbox("config", "--edition", "holliday")
    assert status == 0 and 'edition = "holliday"' in out and "Did you mean 'holiday'?" in err


def test_what_config_prints_is_a_settings_file(write, slapbox):
    write(slapbox("config", "--no-voice", "--tempo", 900, "--rule", "win=last_card")[1])
    assert load_settings() == Settings(voice=False, tempo=900, rules={"win": "last_card"})


def test_the_docs_give_every_key_with_its_default():
    rows = dict(re.findall(r"^\| `(\w+)` \| `?(.*?)`? \|", DOCS, re.MULTILINE))
    defaults = {key: as_toml(getattr(Settings(), key)) for key in Settings.__struct_fields__}
    assert rows == defaults | {"rules": "none"}


def test_the_docs_mark_the_keys_that_are_flags(slapbox):
    flags = {flag.replace("-", "_") for flag in re.findall(r"--([\w-]+)", slapbox("config", "--help")[1])}
    marked = re.findall(r"^\| `(\w+)` \|.*\| ✓ \|", DOCS, re.MULTILINE)
    assert set(marked) == flags & set(Settings.__struct_fields__)


def test_a_wrong_flag_is_quoted_back_and_leaves_no_starting_file(slapbox, tmp_path):
    status, _, err = slapbox("config", "--init", "--settings", tmp_path / "new.toml", "--volume", "50%")
    assert (status, "got '50%'" in err, (tmp_path / "new.toml").exists()) == (2, True, False)


def test_config_warns_of_two_seats_without_their_house_rule(slapbox):
    assert "warning: seats: 2 seats are too few" in slapbox("config", "--seats", 2)[2]

"""Choosing the game, playing it, making an edition for it, and looking back on it."""

import io
import tomllib
import zipfile

from PIL import Image
from playwright.sync_api import expect

import recorded_games
from phone_media import photo, recording
from running_box import eventually
from slapbox.store.editions import load_edition
from slapbox.store.family import FamilyStore, family_path
from slapbox.store.records import Recorder

WORDS = ["Gran", "<b>Dog</b>", "Éclair", "Sofa", "Red bike"]
COLOURS = ["#e07a5f", "#3d405b", "#81b29a", "#f2cc8f", "#5fa8d3"]


def stored(box):
    path = box.home / "config/settings.toml"
    return tomllib.loads(path.read_text()) if path.exists() else {}


def test_settings_and_house_rules_are_explained_changed_and_kept(box, phone):
    page = phone.page
    phone.tap("Game")
    page.get_by_label("Edition", exact=True).select_option("holiday")
    phone.tap("Tempo, bots and length")
    page.get_by_label("Tempo", exact=True).select_option(label="Slow")
    page.get_by_label("Seats", exact=True).fill("12")
    page.keyboard.press("Tab")
    phone.refused("Give a number from 1 to 8")
    expect(page.get_by_label("Seats", exact=True)).to_have_value("12")
    page.get_by_label("Seats", exact=True).fill("5")
    phone.tap("House rules")
    page.get_by_label("A flinch costs").tap()
    wanted = {"edition": "holiday", "tempo": "slow", "seats": 5, "rules": {"flinch_penalty": False}}
    eventually(lambda: wanted.items() <= stored(box).items())
    phone.sees("Back to the edition's rule")
    for group in ("Sound", "Screen", "Other settings"):
        phone.tap(group)
    phone.look("settings")
    phone.tap("Back to the edition's rule")
    expect(page.get_by_label("A flinch costs")).to_be_checked()
    box.ask("PUT", "settings/bots", {"value": "hard"})  # Another phone.
    expect(page.get_by_label("Bots", exact=True)).to_have_value("hard")


def test_a_game_is_started_followed_paused_and_ended(box, phone):
    page = phone.page
    box.ask("PUT", "seats/1", {"name": "Owl", "avatar": box.ask("GET", "faces")[0]["url"]})
    box.ask("PUT", "seats/2", {"name": "Fox"})
    phone.tap("On to the game")
    phone.sees("Start the game")
    phone.look("game-before")
    page.get_by_label("Game", exact=True).select_option(label="Teams")
    phone.sees("Two players share one hand")
    phone.tap("Start the game")
    phone.sees("With Fox")
    box.until("card")
    page.locator(".stage .card").wait_for()
    eventually(lambda: box.press(1) or any(event["event"] == "verdict" for event in box.events))
    phone.tap("Pause")
    phone.sees("Paused")
    box.shows("Paused")
    cards = box.state(lambda state: state["game"]["phase"] == "paused")["game"]["cards"]
    expect(page.locator(".score .count")).to_have_text([str(count) for count in cards.values()])
    phone.tap("Play on")
    page.locator(".stage .card").wait_for()
    page.screenshot(path=phone.look_at_the_tv("playing").with_name("game-live.png"))
    phone.tap("Pause")
    phone.sees("Play on")
    phone.look("game-paused")
    phone.tap("End")
    phone.look("game-end")
    phone.tap("Yes, end it")
    phone.sees("Start the game")
    assert box.state()["game"] is None
    news = page.locator("p.name.middle").inner_text()
    for seat in (1, 2):
        box.ask("DELETE", f"seats/{seat}")
    phone.sees("First take a seat")
    assert page.locator("p.name.middle").inner_text() == news != ""


def test_five_photos_become_an_edition_that_is_played_edited_shared_and_deleted(box, phone):
    page, cards = phone.page, phone.page.locator("li.draft")
    phone.tap("Cards")
    phone.tap("Make our own")
    phone.pick("Pick photos", *((f"{n}.jpg", "image/jpeg", photo(each)) for n, each in enumerate(COLOURS)))
    for number, word in enumerate(WORDS[:4], 1):
        page.get_by_label(f"Word {number}").fill(word)
    page.get_by_label("Word 5").wait_for()
    phone.pick("Record", ("Voice 001.m4a", "audio/mp4", recording()), within=cards.nth(0))
    phone.tap("Crop", cards.nth(1))
    page.get_by_label("Zoom").fill("2")
    phone.tap("Use it")
    phone.pick("Pick photos", ("broken.jpg", "image/jpeg", photo()[:100]))
    phone.refused("broken.jpg")
    page.get_by_label("The edition's name").fill("Our house")
    phone.tap("Save and use it")
    phone.refused("Card 5 needs a word")
    page.get_by_label("Word 5").fill(WORDS[4])
    with page.expect_response("**/cards/hear") as said:
        phone.tap("Hear it", cards.nth(2))
    assert said.value.ok and int(said.value.headers["content-length"]) > 5000
    phone.tap("See on TV", cards.nth(1))
    box.has_shown(WORDS[1])
    phone.look_at_the_tv("card")
    phone.look("editor")
    phone.tap("Save and use it")
    phone.sees("First take a seat")
    made = load_edition("our-house")
    assert [(card.text, bool(card.sound)) for card in made.words] == [
        (word, word == "Gran") for word in WORDS
    ]

    box.ask("PUT", "seats/1", {})
    phone.tap("Start the game")
    assert box.until("game")["edition"] == "our-house"
    box.until("card")
    page.locator(".stage .card").wait_for()
    box.ask("POST", "game/end")
    phone.sees("Start the game")

    phone.tap("Cards")
    phone.tap("Edit")
    page.get_by_label("Word 4").fill("Couch")
    phone.tap("Move up", cards.nth(3))
    phone.tap("Save")
    phone.sees("This is the one in play")
    assert [card.text for card in load_edition("our-house").words][2:4] == ["Couch", "Éclair"]
    phone.look("editions")
    name, pack = phone.download("Download")
    assert name == "our-house.slapbox" and zipfile.is_zipfile(io.BytesIO(pack))

    phone.tap("Delete")
    phone.sees("Press the centre button")
    phone.look("confirm")
    phone.look_at_the_tv("confirm")
    phone.tap("Cancel")
    phone.refused("nothing has changed")
    phone.tap("Delete")
    box.answer("Delete this edition?")
    expect(page.get_by_role("heading", name="Our house")).to_have_count(0)
    phone.tap("OK")
    phone.pick("Add an edition from a file", (name, "application/octet-stream", pack))
    phone.sees("Our house")
    assert len(load_edition("our-house").words) == 5


def test_history_has_each_verdict_the_progress_and_a_picture_to_keep(switch_on, new_phone):
    with Recorder() as recorder:
        games = [recorded_games.table(seed, mess=0.2).record(recorder) for seed in range(1, 23)]
        assert recorder.flush()
    with FamilyStore(family_path()) as family:
        family.add_game(recorded_games.PLAYERS[:3], [3], [], now_ns=0)
    phone = new_phone(switch_on()).scan("history")
    page = phone.page
    phone.tap("Each player's progress")
    expect(page.get_by_role("img", name="Owl's reaction time")).to_be_visible()
    phone.tap("Games nights")
    expect(page.locator("li.row").first).to_have_text("3Fox1 win")
    phone.look("history")
    phone.tap("Older games")
    expect(page.locator("a.panel")).to_have_count(22)
    page.locator("a.panel").first.tap()
    verdicts = [turn.outcome for turn in games[-1] if turn.outcome.reason or turn.outcome.winner]
    expect(page.locator(".verdict")).to_have_count(len(verdicts))
    index, raced = next((n, each) for n, each in enumerate(verdicts) if each.reason == "last")
    assert page.locator(".verdict").nth(index).locator(".lane").count() == len(raced.marks)
    phone.look("past-game")
    name, picture = phone.download("Save the picture")
    with Image.open(io.BytesIO(picture)) as image:
        assert name == "slapbox-22.png" and image.width == 1080 and len(image.getcolors(1 << 20)) > 100

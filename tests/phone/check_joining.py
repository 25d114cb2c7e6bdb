"""Getting in, sitting down, and staying connected."""

import io
import re
import subprocess

from PIL import Image
from playwright.sync_api import expect

from phone_media import photo, recording
from running_box import PATIENCE_S, eventually


def test_the_tv_shows_a_code_that_a_scanner_reads_and_one_that_can_be_typed(box, new_phone):
    phone = new_phone(box)
    box.shows(box.invitation["code"])

    def scan():
        command = ["zbarimg", "-q", "--raw", phone.look_at_the_tv("code")]
        return subprocess.run(command, capture_output=True, text=True).stdout.strip()

    assert eventually(scan) == box.invitation["url"]

    phone.page.goto(phone.origin)
    code = phone.page.get_by_label("The code on the TV")
    code.fill("123")
    phone.tap("Let me in")
    phone.refused("That is not the code")
    expect(code).to_have_value("123")
    phone.look("code")
    code.fill(box.invitation["code"])
    phone.tap("Let me in")
    phone.sees("Tap your seat")
    box.shows("1 phone is connected")


def test_a_player_gives_a_name_a_photo_a_recording_a_seat_and_a_head_start(box, phone):
    page = phone.page
    phone.look("players-empty")
    phone.tap("Seat 2: Sit here")
    page.get_by_label("Name", exact=True).fill("Great-grandmother")
    phone.pick("Take a photo", ("IMG_1.jpg", "image/jpeg", photo()))
    page.get_by_label("Zoom").fill("1.5")
    phone.look("crop")
    phone.tap("Use it")
    page.locator("img.face:visible").wait_for()
    phone.pick("Record", ("notes.txt", "audio/mp4", b"no sound in here"))
    phone.refused("notes.txt")
    phone.pick("Record", ("IMG_2.MOV", "video/quicktime", recording(video=True)))
    phone.tap("Hear it")
    page.get_by_label("Seat 3").tap()
    page.get_by_label("Head start").select_option(label="×1.5")
    page.reload()  # As when the camera has pushed the page out of the phone's memory.
    phone.tap("Sit here")
    phone.refused("A name has up to 12 letters")
    expect(page.get_by_label("Name", exact=True)).to_have_value("Great-grandmother")
    phone.tap("Or pick a face")
    phone.look("person")

    page.get_by_label("Name", exact=True).fill("<i>Gran</i>")
    phone.tap("Sit here")
    box.shows("<i>Gran</i>")
    phone.sees("<i>Gran</i>")
    (player,) = box.state(lambda state: state["joined"])["joined"]
    assert (player["seat"], player["handicap"]) == (3, 150)
    assert box.ask("GET", player["name_sound"]).startswith(b"RIFF")
    with Image.open(io.BytesIO(box.ask("GET", player["avatar"]))) as face:
        grey = face.convert("L").resize((10, 10))
    assert grey.getpixel((5, 7)) < 100 < grey.getpixel((5, 2)), "the mouth is below the brow"
    phone.look("players")
    phone.look_at_the_tv("joined")
    box.centre()
    box.shows("Slap to join")
    box.shows("<i>Gran</i>")
    phone.look_at_the_tv("lobby")

    box.ask("DELETE", "seats/3")
    page.get_by_role("link", name="Seat 3: Sit here").wait_for()
    phone.tap("Seat 5: Sit here")
    phone.sees("Been here before?")
    phone.look("returning")
    phone.tap("<i>Gran</i>")
    (back,) = box.state(lambda state: [each["seat"] for each in state["joined"]] == [5])["joined"]
    assert back == player | {"seat": 5}
    phone.tap("Players that the box remembers")
    phone.tap("Forget")
    box.answer("Forget this player?")
    phone.sees("Forgotten")
    assert box.ask("GET", "players") == []
    eventually(lambda: not any((box.home / "config/players").iterdir()))


def test_eight_phones_sit_down_together(box, new_phone):
    names = ["Owl", "Fox", "Žofie", "Bär", "Élan", "Hare", "Mole", "Wren"]
    phones = [new_phone(box).scan(f"players/{seat}") for seat in range(1, 9)]
    for phone, name in zip(phones, names, strict=True):
        phone.page.get_by_label("Name", exact=True).fill(name)
        phone.page.evaluate("document.querySelector('details').open = true")
        phone.page.locator("input[name=face]").nth(names.index(name)).tap()
    at_ms = phones[0].page.evaluate("Date.now()") + 1000
    for phone in phones:
        phone.page.evaluate(
            "(at) => setTimeout(() => document.forms[0].requestSubmit(), at - Date.now())", at_ms
        )
    for phone in phones:
        expect(phone.page.locator(".seat .name")).to_have_text(names)
    box.shows("8 phones are connected")
    for name in names:
        box.shows(name)
    phones[0].look("players-eight")
    phones[0].look_at_the_tv("eight")


def test_the_page_catches_up_when_the_phone_wakes_and_asks_for_the_new_code_later(box, phone):
    def wake(hidden):
        phone.page.evaluate(
            """(hidden) => { Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
            document.dispatchEvent(new Event("visibilitychange")); }""",
            hidden,
        )

    box.shows("1 phone is connected")
    wake(hidden=True)
    box.shows("same Wi-Fi")
    box.ask("PUT", "seats/1", {"name": "Owl"})
    phone.context.set_offline(True)
    wake(hidden=False)
    phone.sees("Looking for the box")
    phone.context.set_offline(False)
    phone.sees("Owl")
    expect(phone.page.get_by_text("Looking for the box")).to_have_count(0)

    phone.page.goto(f"{phone.origin}/{'A' * 22}/")
    phone.sees("This link no longer works")
    expect(phone.page.get_by_text("Owl")).to_have_count(0)


def test_another_sites_page_cannot_use_the_box_even_with_the_key(box, browser):
    page = browser.new_page()
    page.set_default_timeout(PATIENCE_S * 1000)
    assert page.goto(f"http://elsewhere.test:{box.url.port}{box.url.path}").status == 403
    box.ask("PUT", "seats/1", {"name": "Owl"})
    start = f"http://slapbox.test:{box.url.port}{box.url.path}game/start"
    page.route("http://elsewhere.test/", lambda route: route.fulfill(body="", content_type="text/html"))
    page.goto("http://elsewhere.test/")
    with page.expect_request(start):
        page.evaluate("(url) => fetch(url, {method: 'POST', mode: 'no-cors'}).catch(() => null)", start)
    box.ask("PUT", "seats/2", {"name": "Fox"})
    assert box.state(lambda state: len(state["joined"]) == 2)["game"] is None
    page.close()


def test_every_tab_speaks_the_phones_language(box, new_phone):
    for locale, tab in (("es-MX", "Jugadores"), ("fr-FR", "Joueurs"), ("de-AT", "Spieler")):
        phone = new_phone(box, locale).scan()
        expect(phone.page.locator("h1")).to_have_text(tab)
        for view in ("players/1", "game", "cards", "cards/copy/classic", "history", "box"):
            heading = phone.page.locator("h1").element_handle()
            phone.page.evaluate("(view) => { location.hash = view; }", view)
            heading.wait_for_element_state("hidden")
            phone.page.evaluate(
                "document.querySelectorAll('details').forEach((each) => { each.open = true; })"
            )
            assert not re.search(r"\b[a-z_]+\.[a-z_]{3,}\b|undefined|\{", phone.page.inner_text("body"))
            assert phone.page.evaluate("document.documentElement.scrollWidth") <= 360
            if locale == "de-AT":  # It has the longest words.
                phone.look(f"de-{view.replace('/', '-')}")
    phone.page.get_by_label("Sprache dieser Seite").select_option("en")
    phone.sees("Check the box")


def test_a_half_filled_form_outlasts_the_back_button_and_unseats_nobody(box, phone):
    page, name = phone.page, phone.page.get_by_label("Name", exact=True)
    phone.tap("Seat 1: Sit here")
    name.fill("Tim")
    page.go_back()
    phone.tap("Seat 1: Sit here")
    expect(name).to_have_value("Tim")
    box.ask("PUT", "seats/1", {"name": "Oma"})
    box.state(lambda state: state["joined"])
    page.reload()
    expect(name).to_have_value("Tim")
    expect(page.get_by_text("Leave this seat")).to_have_count(0)


def test_someone_else_takes_a_seat_without_its_players_face_and_head_start(box, phone):
    face = box.ask("GET", "faces")[0]["url"]
    box.ask("PUT", "seats/1", {"name": "Oma", "avatar": face, "handicap": 150})
    phone.page.locator(".seats").get_by_text("Oma").tap()
    phone.sees("Leave this seat")
    phone.look("person-seated")
    phone.tap("Someone else sits here")
    phone.sees("Who is playing?")
    phone.page.get_by_label("Name", exact=True).fill("Tim")
    phone.tap("Sit here")
    box.shows("Tim")
    kept = {each["name"]: (each["avatar"], each["handicap"]) for each in box.ask("GET", "players")}
    assert kept["Oma"] == (face, 150) and kept["Tim"][1] == 100 and not kept["Tim"][0]


def test_a_tab_that_could_not_be_opened_opens_when_the_box_is_back(phone):
    phone.context.set_offline(True)
    phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    phone.sees("Looking for the box")
    phone.tap("Game")
    phone.sees("That did not work")
    phone.context.set_offline(False)
    phone.sees("House rules")
    expect(phone.page.get_by_role("alert")).to_be_empty()

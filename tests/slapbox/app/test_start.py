"""What is loaded before the lobby shows, each time in a new process."""

import signal
import subprocess
import sys

GAME = '"slapbox.app.launch", "slapbox.tools.tv.flow", "slapbox.ui.scenes.main_flow"'


def run(code):
    code = f"import importlib, os, sys\nfrom slapbox.app import start\n{code}"
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=60)


def test_the_game_is_loaded_but_not_the_scenes_that_follow_the_lobby():
    loaded = run(f"start.import_while_video_starts({GAME})\nprint(*sys.modules)").stdout.split()
    assert "slapbox.ui.scenes.lobby" in loaded
    assert not {"slapbox.ui.scenes.table", "slapbox.ui.scenes.main_menu", "slapbox.game.core"}.intersection(
        loaded
    )


def test_no_shared_library_is_left_to_wait_for_the_graphics_driver():
    done = run(f"""
# Python names the file only when it is a shared library.
sys.addaudithook(lambda event, details: event == "import" and details[1] and print(details[0]))
list(map(importlib.import_module, start._WITH_C_CODE))
print("then")
list(map(importlib.import_module, [{GAME}]))
print("then")
""")
    first, later, _at_exit = done.stdout.split("then\n")
    assert "msgspec._core" in first and not later


def test_a_module_that_cannot_be_loaded_says_so_once_where_it_is_needed():
    done = run('start.import_while_video_starts("missing")\nprint("on")\nimport missing')
    assert (done.stdout, done.stderr.count("ModuleNotFoundError")) == ("on\n", 1)


def test_a_stop_that_comes_before_the_loop_is_not_lost():
    done = run(f"start.import_while_video_starts()\nos.kill(os.getpid(), {signal.SIGTERM:d})")
    assert done.returncode == -signal.SIGTERM

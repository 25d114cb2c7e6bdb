"""What goes into a guest. This runs on the host."""

from initramfs import _files_under


def test_bytecode_that_another_process_is_still_writing_is_left_out(tmp_path):
    (tmp_path / "__pycache__").mkdir()
    whole = {tmp_path / "voice.py", tmp_path / "__pycache__/voice.cpython-311.pyc", tmp_path / "words.1"}
    for file in (*whole, tmp_path / "__pycache__/voice.cpython-311.pyc.139956563338032"):
        file.touch()
    assert set(_files_under(tmp_path)) == whole

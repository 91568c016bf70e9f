from contextlib import nullcontext
from pathlib import Path

import pytest

from mtprobe import sharing
from mtprobe.paths import replacing


@pytest.mark.parametrize(("refusals", "contents"), [(2, b"new"), (9, b"old")])
def test_a_file_that_windows_holds_open_is_replaced_once_let_go(tmp_path, monkeypatch, refusals, contents):
    path, replace, left = tmp_path / "run.json", Path.replace, iter(range(refusals))
    path.write_bytes(b"old")

    def as_on_windows(draft, target):
        if next(left, None) is not None:
            raise PermissionError(13, "Access is denied")
        return replace(draft, target)

    monkeypatch.setattr(sharing, "_PAUSES", (0, 0, 0))
    monkeypatch.setattr(Path, "replace", as_on_windows)
    with pytest.raises(PermissionError) if contents == b"old" else nullcontext(), replacing(path) as file:
        file.write(b"new")
    assert path.read_bytes() == contents

import gc

import pytest

from mtprobe import InputError, validate_files
from mtprobe.integrity.project.checking.collector import collecting_seldom


@pytest.fixture(autouse=True)
def own_threshold():
    found = gc.get_threshold()
    gc.set_threshold(123, 4, 5)
    yield
    gc.set_threshold(*found)


def test_a_check_leaves_the_collector_as_it_found_it(tmp_path):
    (tmp_path / "de.po").write_text('msgid "Save"\nmsgstr "Speichern"\n', "utf-8")
    assert validate_files(path=tmp_path).files_checked == 1
    assert gc.get_threshold() == (123, 4, 5)
    with pytest.raises(InputError):
        validate_files(path=tmp_path / "absent")
    assert gc.get_threshold() == (123, 4, 5)


def test_checks_that_overlap_restore_the_first_setting():
    first, second = collecting_seldom(), collecting_seldom()
    first.__enter__()
    second.__enter__()
    assert gc.get_threshold()[0] > 123
    first.__exit__(None, None, None)
    second.__exit__(None, None, None)
    assert gc.get_threshold() == (123, 4, 5)


def test_a_collector_that_is_switched_off_stays_so():
    gc.set_threshold(0)
    with collecting_seldom():
        assert gc.get_threshold()[0] == 0

"""How the Ray driver plans a job, before any task is made."""

import io
import zipfile
from unittest.mock import patch

import pytest

from kards_gym import UsageError
from kards_gym.cluster import __main__ as command
from kards_gym.cluster._jobs import _plan_runs, _unpack, flag_words, play_arena, run_sweep


def test_no_keyword_is_dropped_unless_it_asks_for_the_default():
    flags = {"mulligan": True, "deck_rules": False, "seed": None, "cards": ["a", "b"], "muligan": True}
    assert flag_words(flags) == ["--no-deck-rules", "--cards=a", "--cards=b", "--muligan"]


@pytest.mark.parametrize(
    ("vary", "flags", "message"),
    [
        ({"workers": [1, 2]}, {}, "--workers is the same for all runs"),
        ({"seed": [1, 2]}, {"resume": True}, "--resume cannot be used"),
        ({"out": [None, "elsewhere"]}, {}, "--out is set for each run"),
    ],
)
def test_a_sweep_refuses_what_it_would_override(tmp_path, vary, flags, message):
    with pytest.raises(UsageError, match=message):
        run_sweep(["boss", *flag_words(flags)], tmp_path, vary, 1)


def test_an_arena_refuses_to_record_where_nobody_would_gather_the_files():
    with pytest.raises(UsageError, match="--record would leave"):
        play_arena(["boss", "honest", "random", "--record", "games"], 2, 1, [])


def test_a_long_value_in_any_script_gives_a_folder_that_can_be_made(tmp_path):
    [folder] = _plan_runs(tmp_path, {"decks": ["牌" * 150]})
    folder.mkdir()
    assert folder.name.startswith("decks-牌")


@pytest.mark.parametrize(
    ("printing", "message"),
    [("--table cards", "with --decks"), ("--table pears", "pears"), ("--json --csv", "cannot be used with")],
)
def test_a_mistake_in_how_to_print_is_found_before_ray_starts(monkeypatch, printing, message):
    monkeypatch.setattr("sys.argv", f"cluster arena boss honest random --games 1e6 {printing}".split())
    monkeypatch.setattr(command, "connect", lambda *_: pytest.fail("It went on to connect."))
    with pytest.raises(SystemExit, match=message):
        command.main()


def test_a_run_is_kept_when_renaming_its_folder_is_refused_as_on_windows(tmp_path):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as files:
        files.writestr("metrics.jsonl", "{}")
    with patch("os.rename", side_effect=PermissionError):
        _unpack(archive.getvalue(), tmp_path / "run")
    assert [path.name for path in tmp_path.rglob("*")] == ["run", "metrics.jsonl"]

"""What the user and TTS each changed in one file is joined, or else the user's side stands."""

from tts_builder.importing.merging import merge_text

SCRIPT = "a = 1\nb = 2\nc = 3\nd = 4\n"


def test_changes_to_different_lines_of_a_script_are_joined():
    mine, theirs = SCRIPT.replace("1", "10"), SCRIPT.replace("4", "40")

    assert merge_text("s.lua", SCRIPT, mine, theirs) == ("a = 10\nb = 2\nc = 3\nd = 40\n", True)


def test_a_script_with_a_clash_takes_no_other_change_either():
    mine, theirs = SCRIPT.replace("1", "10"), SCRIPT.replace("1", "11").replace("4", "40")

    assert merge_text("s.lua", SCRIPT, mine, theirs) == (mine, False)


def test_a_line_that_both_added_stands_once_and_two_different_ones_clash():
    mine = SCRIPT + "e = 5\n"

    assert merge_text("s.lua", SCRIPT, mine, mine) == (mine, True)
    assert merge_text("s.lua", SCRIPT, mine, SCRIPT + "e = 6\n") == (mine, False)

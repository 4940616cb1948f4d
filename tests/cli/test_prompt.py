import io
import sys


def script(hearts, monkeypatch, *lines):
    monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join(lines)))
    return hearts("play")


def test_piped_lines_run_as_a_script_and_a_refusal_shows_in_the_exit_status(hearts, monkeypatch):
    assert (
        script(hearts, monkeypatch, "new Ann Bob Cat Dan", "", "# a remark", "13 5 8 0", "whose pass is it?").status
        == 0
    )
    assert script(hearts, monkeypatch, "7 7 6 6", "0 0 13 13", "quit", "0 0 13 13").status == 1
    assert hearts.totals == [13, 5, 21, 13]

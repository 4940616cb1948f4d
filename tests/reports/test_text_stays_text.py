"""Names and notes that look like markup, read back by a real parser of each format."""

import csv
import io
import json
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from hearts_cli.prose import printable
from hearts_cli.reports.as_markdown import escaped

NAMES = ["<b>", "a|b", "[x](y)", "*x*", "+Bob", "[bold]", ":heart:", "[/bold]", '"><i>&lt;', "@SUM(A1)\\"]
NOTE = "=1+1 \x1b[31m\x9b\u202e<script>x</script>\n# two | `lines` {{ 7*7 }}"
MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
DOCUMENTS = [
    *(f"export --format {name}" for name in ("text", "markdown", "csv", "json", "html")),
    *(f"stats {who} --format {name}" for who in ("", "'<b>'") for name in ("table", "csv", "markdown", "json", "html")),
]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts = set(), []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)

    def handle_data(self, data):
        self.texts.append(data)


@pytest.fixture
def odd(hearts):
    """One finished game, written by hand, with the note in every place that takes free text."""
    note, names = json.dumps(NOTE), [json.dumps(name) for name in NAMES]
    (hearts.home / "games").mkdir(parents=True)
    (hearts.home / "current").write_text("odd.toml")
    hearts.file.write_text(
        f"format = 1\nname = {note}\nruleset = {note}\ntags = [{note}]\nplayers = [{', '.join(names)}]\n"
        "[rules]\ntable_sizes = [10]\ndecks = 2\nkitty = true\nmoon = 'subtract'\n"
        f"[[hand]]\nnote = {note}\ntook = {{ {names[4]} = 'moon' }}\n"
        f"[[change]]\nafter = 1\nnote = {note}\nadjust = {{ {names[0]} = 1 }}\n[[change]]\nafter = 1\nfinish = true\n"
    )
    return hearts


@pytest.mark.parametrize("line", DOCUMENTS)
def test_no_control_code_gets_into_any_document(odd, line):
    lines = odd.ok(line).split("\n")
    assert len(lines) > 2 and [printable(each) for each in lines] == lines


@pytest.mark.parametrize("line", ["export", "stats", "stats '<b>'"])
def test_plain_text_shows_names_exactly(odd, line):
    shown = odd.ok(line)
    assert [name for name in NAMES if name not in shown] == []


@pytest.mark.parametrize("command", ["export", "stats", "stats '<b>'"])
def test_a_web_page_gains_no_element_from_a_name_or_note(odd, command):
    page = Page(odd.ok(f"{command} --format html"))
    assert not page.tags & {"b", "i", "script"}
    assert {*NAMES, printable(NOTE)} <= set(page.texts)


@pytest.mark.parametrize("line", ["export", "stats", "stats '<b>'"])
def test_markdown_keeps_each_name_whole_in_its_own_cell(odd, line):
    document = odd.ok(f"{line} --format markdown")
    page = Page(MARKDOWN.render(document))
    assert page.tags <= {"h1", "h2", "p", "strong", "ul", "li", "table", "thead", "tbody", "tr", "th", "td"}
    assert set(NAMES) <= set(page.texts) and ":heart:" not in document


@pytest.mark.parametrize(
    "text", ["+ Bob", "1. Bob", "2) Bob", "# Bob", "> Bob", "---", "~~a~~", "![a](b)", "_a_ &amp;"]
)
def test_text_at_the_start_of_a_markdown_line_opens_nothing(text):
    page = Page(MARKDOWN.render(escaped(text)))
    assert (page.tags, page.texts[0]) == ({"p"}, text)


@pytest.mark.parametrize("line", ["export", "stats", "stats +Bob"])
def test_no_csv_cell_is_a_formula_and_negative_scores_stay_numbers(odd, line):
    cells = [cell for row in csv.reader(io.StringIO(odd.ok(f"{line} --format csv"))) for cell in row]
    signed = [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]
    assert "-52" in signed and all(float(cell) < 0 for cell in signed)


def test_a_spreadsheet_that_splits_on_semicolons_finds_no_formula_either(hearts):
    hearts.game("--name 'a;@b'", "13 5 8 0 --note 'ok;=1+1;'")
    lines = hearts.ok("export --format csv").splitlines()
    cells = [cell for row in csv.reader(lines, delimiter=";") for cell in row]
    assert "'=1+1" in cells and not any(cell.startswith(("=", "@")) for cell in cells)


def test_json_gives_names_and_notes_back_unchanged(odd):
    data = json.loads(odd.ok("export --format json"))
    assert (data["players"], data["hands"][0]["note"]) == (NAMES, NOTE)

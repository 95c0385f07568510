from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest
from PIL import Image
from xhtml2pdf.config.resources import PERMISSIVE_POLICY, use_policy
from xhtml2pdf.document import pisaDocument

from application.common.locale import ENGLISH
from interface.reports.pdf import html_to_pdf
from interface.reports.run_pdf import run_pdf
from interface.reports.typefaces import printable
from interface.wording.figures import duration, percent
from tests.interface.reports.samples import attempt, case, everywhere, export, read, words


@pytest.fixture
def server():
    class Recorder(BaseHTTPRequestHandler):
        def do_GET(self):
            self.server.requests.append(self.path)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Recorder) as listening:
        listening.requests, listening.url = [], f"http://127.0.0.1:{listening.server_port}"
        Thread(target=listening.serve_forever, args=(0.01,), daemon=True).start()
        yield listening
        listening.shutdown()


def fonts_drawn_with(pdf):
    """Each font's name, and whether it is embedded."""
    fonts = {}

    def note(text, _matrix, _text_matrix, font, _size):
        if text.strip():
            fonts[font["/BaseFont"].split("+")[-1]] = (
                "/FontDescriptor" in font and "/FontFile2" in font["/FontDescriptor"]
            )

    for page in read(pdf).pages:
        page.extract_text(visitor_text=note)
    return fonts


def test_markup_in_a_reply_stays_text(server):
    markup = f'<img src="{server.url}/a"><pdf:nextpage/>&amp;{{{{7*7}}}}'
    assert markup in words(run_pdf(everywhere(markup)))
    assert server.requests == []


def test_even_unescaped_markup_fetches_nothing(server):
    html = f"""<link rel="stylesheet" href="{server.url}/sheet.css">
        <style>@import url("{server.url}/import.css");
        @font-face {{font-family: x; src: url("{server.url}/x.ttf")}}</style>
        <p style="background-image: url('{server.url}/back.png')">Hello <img src="{server.url}/picture.png"></p>"""
    with use_policy(PERMISSIVE_POLICY):
        assert "Hello" in words(html_to_pdf(html))
        assert server.requests == []
        pisaDocument(html)
    assert "/picture.png" in server.requests, "without our policy, the library does fetch"


def test_even_unescaped_markup_reads_no_file_but_ours(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    picture = tmp_path / "private.png"
    Image.new("RGB", (8, 8)).save(picture)
    html = f'<p>Hello <img src="{picture}"><img src="{picture.as_uri()}"><img src="private.png"></p>'
    assert not read(html_to_pdf(html)).pages[0].images
    assert read(pisaDocument(html, dest_bytes=True)).pages[0].images, "without our policy, the library does read it"


@pytest.mark.parametrize(
    ("text", "needs_cjk"), [("¿Añadió un pingüino?", False), ("Верните деньги", False), ("请退款，謝謝。", True)]
)
def test_other_languages_are_drawn_with_embedded_fonts(text, needs_cjk):
    pdf = run_pdf(everywhere(text))
    fonts = fonts_drawn_with(pdf)
    assert words(pdf).count(text) >= 15
    assert all(fonts.values())
    assert ("DroidSansFallback" in fonts) == needs_cjk


def test_a_reply_keeps_its_spaces_and_lines():
    reply = 'Tom & Jerry said "1 < 2"\nand left'
    lines = [line for page in read(run_pdf(everywhere(reply))).pages for line in page.extract_text().splitlines()]
    assert lines.count('Tom & Jerry said "1 < 2"') >= 10
    assert "and left" in lines


def test_what_has_no_glyph_is_named():
    assert printable("ok 🚀 a\x00\u202eb ❤\ufe0f ก \ud800") == "ok [rocket] a[U+0000][U+202E]b ❤ [U+0E01] [U+D800]"


@pytest.mark.parametrize("unit", ["W", "退", "x\n", "\x1b", "🚀", "‱"])
def test_a_huge_text_is_cut_and_stays_on_the_page(unit):
    pdf = run_pdf(everywhere(unit * 1_000_000))
    assert f"[cut: {len(unit) * 1_000_000:,} characters in all]" in words(pdf)
    assert len(read(pdf).pages) < 9
    assert max(len(line) for page in read(pdf).pages for line in page.extract_text().splitlines()) < 200


def test_reports_made_at_once_do_not_mix():
    names = ["Альфа", "退款助手", "Señor", "取消订阅"]
    with ThreadPoolExecutor(len(names)) as threads:
        pdfs = list(threads.map(lambda name: run_pdf(export(case(name, attempt()))), names))
    assert [[name for name in names if name in words(pdf)] for pdf in pdfs] == [[name] for name in names]


def test_rounding_never_hides_a_failure_or_a_pass():
    assert [percent(rate) for rate in (1, 0.9999, 0.85, 2 / 3, 0.0001, 0)] == [
        *("100%", ">99.9%", "85%", "66.7%", "<0.1%", "0%")
    ]


def test_costs_are_exact_and_times_are_short():
    assert [ENGLISH.euros(amount) for amount in ("0.6100", "0.00004", "1200")] == ["€0.61", "€0.00004", "€1,200.00"]
    assert [duration(ms) for ms in (40, 8120, 125_000)] == ["40 ms", "8.1 s", "2 min 5 s"]

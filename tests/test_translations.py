import re

import pytest
from babel.messages.extract import extract_from_dir

from harness.server import ROOT
from webviz.translations import as_dict
from webviz.web.assets import sentences_of


def used_sentences(domain):
    if domain == "browser":
        modules = (
            path.relative_to(ROOT / "static").as_posix() for path in ROOT.glob("static/**/*.js")
        )
        return {sentence for module in modules for sentence in sentences_of(module)}
    sources = {"webviz": ("**.py", "python"), "templates": ("**.html", "jinja2.ext:babel_extract")}
    return {
        found[2] for name, how in sources.items() for found in extract_from_dir(ROOT / name, [how])
    }


@pytest.mark.parametrize("domain", ["messages", "browser"])
def test_korean_covers_every_sentence_and_no_other(domain):
    korean = as_dict("ko", domain)
    assert set(korean) == used_sentences(domain)
    for english, translated in korean.items():
        assert re.search("[가-힣]", translated), english
        assert not re.search("니다|회전|유령", translated), english  # one register, one word
        blanks = (set(re.findall(r"\{[^}]*\}|%\(\w+\)s", text)) for text in (english, translated))
        assert next(blanks) == next(blanks), english


def test_every_sentence_in_javascript_is_written_so_that_it_is_found():
    for path in ROOT.glob("static/**/*.js"):
        assert not re.search(r'(?<!function )\b_\((?!\s*")', path.read_text(encoding="utf-8")), path

from webviz.translations import as_dict
from webviz.web.assets import key_of


def test_no_two_sentences_share_a_key():
    sentences = as_dict("ko", "browser")
    assert len(set(map(key_of, sentences))) == len(sentences) > 100


def test_a_page_loses_its_indentation_but_an_input_keeps_its_own(client):
    page = client.get("/", query_string={"input": "2\n  0\n  0\n  "}).text
    assert "2\n  0\n  0\n  </textarea>" in page
    assert "\n  <div" not in page

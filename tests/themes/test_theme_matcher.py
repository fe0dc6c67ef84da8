import spacy


def test_keywords_match_in_any_inflection():
    nlp = spacy.blank("en")
    nlp.add_pipe("theme_matcher", config={"codebook": {"baggage": "lost bag", "delay": ["late"]}})
    doc = nlp("They lost our bag")
    assert doc._.theme == "baggage"
    assert [span.text for span in doc._.themes[0].evidence] == ["lost our bag"]

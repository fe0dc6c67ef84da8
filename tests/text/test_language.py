import pytest
import spacy
from spacy.tokens import DocBin

import spacy_appraisal

GERMAN = "Das Essen war leider kalt und der Kellner super unfreundlich 😡"


@pytest.mark.parametrize(
    "text",
    [
        GERMAN,
        "Le service est horrible, je ne reviendrai jamais dans ce magasin",
        "@tienda el pedido llegó tarde y además venía roto",
        "NÃO GOSTEI NADA DESSE FILME, MUITO CHATO",
        "<p>Questo telefono non funziona per niente bene</p>",
        "Ik vind deze nieuwe versie echt helemaal niks",
        "Aplikasinya sering keluar sendiri dan tidak bisa dibuka lagi",
        "Bu uygulama çok yavaş ve sürekli donuyor",
        "Доставка опоздала на три дня, очень плохо",
        "这个手机的电池真的很不好用",
    ],
)
def test_other_languages_have_no_words(reader, read, text):
    assert reader(text)._.is_english is False
    assert not read(text).forms


@pytest.mark.parametrize(
    "text",
    [
        "",
        "muy bueno",
        "😡 😡 😡 😡 😡 😡",
        "Giannis Antetokounmpo, Nikola Jokic, Luka Doncic, Bogdan Bogdanovic",
        "Juan Carlos de la Cruz y Ortega",
        "the tacos al pastor were amazing",
        "bruh ion kno wtf dat mf was talm bout",
        "aye ye ken fine weel ah wisnae gaun tae dae it",
        "ur gr8 m8 luv u lotz xoxo",
        "so proud of you #방탄소년단 #지민 #정국 #뷔",
    ],
)
def test_slang_dialect_names_and_short_posts_are_english(reader, text):
    assert reader(text)._.is_english is True


def test_a_foreign_post_has_no_results(nlp):
    foreign, english = nlp.pipe([GERMAN, "The food was cold"])
    stored = DocBin(docs=[foreign], store_user_data=True).get_docs(nlp.vocab)
    for doc in (foreign, nlp(GERMAN), *stored):
        assert doc._.is_english is False
        assert (doc._.sentiment, doc._.emotion, doc._.appraisal_score) == (None, None, None)
        assert (doc._.sentiment_scores, doc._.emotion_scores, doc.cats) == (None, None, {})
        assert not any(doc.spans.values())
        assert not doc.has_annotation("TAG")
    assert english._.sentiment is not None


def test_the_appraisal_tagger_checks_when_it_runs_alone():
    nlp = spacy.blank("en")
    nlp.add_pipe("appraisal_tagger")
    doc = nlp(GERMAN)
    assert (doc._.is_english, doc._.appraisal_score) == (False, None)


def test_one_setting_turns_the_check_off():
    nlp = spacy_appraisal.load(config={"components.slang_normalizer.check_language": False})
    doc = nlp(GERMAN)
    assert doc._.is_english is True
    assert doc._.appraisal_score < 0
    assert doc._.sentiment is not None

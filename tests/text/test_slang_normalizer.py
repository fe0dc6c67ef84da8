import pickle

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc, DocBin

from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.text.hashtags import split_hashtag
from spacy_appraisal.text.slang import packaged_lists
from spacy_appraisal.text.slurs import is_slur
from spacy_appraisal.text.tokenizer import PostTokenizer
from spacy_appraisal.text.vocabulary import packaged_vocabulary
from spacy_appraisal.text.words import CAPITALS, ELONGATED, SLANG, TITLE, words_of

FRAGMENTS = [
    *"au2 \n#@:)-.'*!",
    "don",
    "<b>",
    "<br>",
    "> ",
    "[u](/a)",
    "\\",
    "t",
    "w/e",
    "idk",
    "ill",
    "&lt;",
    "\u200b",
    "👍🏽",
    "İ",
    "ooo",
]
POSTS = st.text() | st.lists(st.sampled_from(FRAGMENTS)).map("".join)


def pipeline(slang=None, *, own_tokenizer=True):
    nlp = spacy.blank("en")
    if own_tokenizer:
        nlp.tokenizer = PostTokenizer(nlp.vocab)
    nlp.add_pipe("slang_normalizer", config={"slang": slang})
    return nlp


@pytest.fixture(scope="module")
def ours():
    return pipeline()


@pytest.fixture(scope="module")
def default():
    return pipeline(own_tokenizer=False)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("idk, luv u", "i don't know, love you"),
        ("im sure it DOESNT", "i'm sure it doesn't"),
        ("didn’t, didn´t, didn&#39;t, didn 't", "didn't, didn't, didn't, didn't"),
        ("goooood sooo tooo looove pleasee", "good so too love please"),
        ("f*ck sh!t f***ing a$$ h*te", "fuck shit fucking ass hate"),
        ("fish &amp; chips &amp;lt;3", "fish & chips <3"),
        ("𝐚𝐦𝐚𝐳𝐢𝐧𝐠 ｌｏｖｅ ɢᴏᴏᴅ aw\u200bful", "amazing love good awful"),
        ("goin talkn songz freinds", "going talking songs friends"),
        ("#bestdayever #NBAFinals2016 #cantwait", "best day ever nba finals 2016 can't wait"),
        ("#beautiful #worst_service #YouTube", "beautiful worst service youtube"),
        ("lol!!! :-))", "laughing out loud!!! :-))"),
        ("going 2 sleep, thanks 4 the tip", "going to sleep, thanks for the tip"),
        ("ur so late with ur rent", "you're so late with your rent"),
        ("ill be there, its a deal", "i'll be there, it's a deal"),
        ("w/e u say", "whatever you say"),
    ],
)
def test_normalises(ours, text, expected):
    assert ours(text)._.normalized_text == expected


@pytest.mark.parametrize(
    "text",
    [
        "I have 2 cats and 4 dogs in room 2",
        "season 2 is out",
        "she is ill and the dog lost its ball",
        "they were going to the well for a good cause",
        "Austin met Martin and Lopez at the inn",
        "a u-turn on vitamin d and plan b",
        "Henry VIII panted",
        "his wit and charm",
        "@luv_u_sooo https://example.com/gr8 me@example.com",
        "नमस्ते שלום 你好",
    ],
)
def test_leaves_names_and_standard_words(ours, text):
    assert ours(text)._.normalized_text == text.lower()


@pytest.mark.parametrize(
    ("text", "forms"),
    [
        ("idk cant", "i do n't know ca n't"),
        ("looool LMAOOO bahahaha ughhh omg", "lol lmao haha ugh omg"),
        ("gonna cannot", "going to can not"),
        ("#gr8 #ImSoooHappy", "great i 'm so happy"),
        ("#MF #SkylarchFail #ThankyouAll", "mf skylarch fail thank you all"),
        ("👍🏽 🤷‍♀️ ❤️", "👍 🤷 ❤"),
        (":-DDD <333 (-: ^^", ":d <3 (: ^^"),
        ("!!! !?! .. … --", "! ?! ... ... —"),
    ],
)
def test_forms_for_later_stages(ours, text, forms):
    assert " ".join(words_of(ours(text)).forms) == forms


@pytest.mark.parametrize(
    "text", ["nigga", "niggaz", "niqqa", "n*gger", "n*gga", "f*g", "f*ggot", "r*tard", "wh*re"]
)
def test_a_slur_is_neither_written_nor_unmasked(ours, text):
    doc = ours(text)
    assert doc._.normalized_text == text
    assert list(words_of(doc).forms) == [text]


def test_no_packaged_row_gives_a_slur():
    lists = packaged_lists()
    written = [f"{entry.normalized} {entry.words}" for entry in lists.entries.values()]
    written += [context.normalized for context in lists.contexts] + lists.censored
    assert list(filter(is_slur, " ".join(written).split())) == []


def test_styles_keep_what_was_taken_away(ours):
    styles = words_of(ours("bad Bad BAD baaad LUVVV !!")).styles
    assert list(styles) == [0, TITLE, CAPITALS, ELONGATED, CAPITALS | ELONGATED | SLANG, ELONGATED]


def test_spacys_tokens_share_a_word(default):
    found = [token._.normalized for token in default("dont #bestday &amp; im")]
    assert found == ["do", "n't", "", "best day", "", "&", "", "i", "'m"]


def test_a_doc_that_was_split_already(ours):
    doc = ours(Doc(ours.vocab, words=["Dont", "lol", "don't", "ca", "nt", "5-star", "!!"]))
    expected = ["don't", "laughing out loud", "don't", "ca", "n't", "5-star", "!!"]
    assert [token._.normalized for token in doc] == expected


@given(POSTS)
def test_words_are_the_same_with_either_tokenizer(ours, default, text):
    doc = default(text)
    assert words_of(doc) == words_of(ours(text))
    shares = "".join(token._.normalized for token in doc)
    assert "".join(shares.split()) == "".join(doc._.normalized_text.split()).replace("ς", "σ")


@given(POSTS)
def test_words_are_in_order_and_in_bounds(ours, text):
    words = words_of(ours(text))
    assert all(words.forms)
    assert list(words.starts) == sorted(words.starts)
    assert all(0 <= a < b <= len(text) for a, b in zip(words.starts, words.ends, strict=True))


@given(st.from_regex(r"[A-Za-z0-9]{1,70}", fullmatch=True))
def test_a_hashtag_keeps_its_letters(body):
    assert "".join(split_hashtag(body, packaged_vocabulary())) == body


def test_context_rules_name_known_classes():
    lists = packaged_lists()
    known = {*lists.classes, *["START", "END", "ING", "PLURAL", "WORD", "NUMBER", "PUNCT", "URL"]}
    known |= {"MENTION", "HASHTAG", "EMOJI"}
    names = {n.lstrip("!") for c in lists.contexts for n in f"{c.previous} {c.next}".split()}
    assert {name for name in names if name.isupper()} <= known


def test_nothing_is_shown_before_it_has_run(ours):
    doc = ours.make_doc("luv")
    assert doc._.normalized_text is None
    assert doc[0]._.normalized is None


def test_results_survive_docbin(ours):
    data = DocBin(docs=[ours("idk")], store_user_data=True).to_bytes()
    (doc,) = DocBin().from_bytes(data).get_docs(ours.vocab)
    assert doc[0]._.normalized == "i don't know"


def test_own_slang_adds_overrides_and_removes(ours):
    slang = {"Bussin": "delicious", "no cap": "honestly", "pic": "chip", "ur": None, "a.f": "very"}
    text = "bussinnn No  Cap pic ur so a.f"
    assert pipeline(slang)(text)._.normalized_text == "delicious honestly chip ur so very"
    assert ours("pic")._.normalized_text == "picture"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("slang.csv", "term,normalized\nzorp,great\n"),
        ("slang.csv", "\ufeffOur slang\r\n\r\nNormalized;Term;Note\r\nGreat;ZORP;x\r\n;;\r\n"),
        ("slang.jsonl", '{"term": "zorp", "normalized": "great"}\n'),
    ],
)
def test_slang_from_a_file_is_saved_with_the_pipeline(tmp_path, name, content):
    path = tmp_path / name
    path.write_bytes(content.encode())
    nlp = pipeline(str(path), own_tokenizer=False)
    nlp.to_disk(tmp_path / "saved")
    path.unlink()
    for copy in (spacy.load(tmp_path / "saved"), pickle.loads(pickle.dumps(nlp))):
        assert copy("zorp")._.normalized_text == "great"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("term,normalized\nzorp\n", "line 2: the row has 1 field"),
        ("term,normalized\nzorp,good\nzorp,bad\n", "line 3: 'zorp' has another form on line 2"),
        ("zorp,good\n", "no header"),
    ],
)
def test_a_bad_slang_file_names_its_fault(tmp_path, content, message):
    (tmp_path / "slang.csv").write_text(content)
    with pytest.raises(AppraisalError, match=message):
        pipeline(str(tmp_path / "slang.csv"))("zorp")


def test_a_long_run_of_one_emoji_gives_twenty_spans_that_cover_it(nlp):
    doc = nlp("😡" * 500 + " ok")
    spans = [span for span in doc.spans["appraisal"] if "😡" in span.text]
    assert [len(span) for span in spans] == [1] * 19 + [481]
    assert {token.lemma_ for token in doc[:500]} == {"😡"}

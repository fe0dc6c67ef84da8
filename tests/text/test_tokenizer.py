import gc
import pickle

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_appraisal.errors import MAX_LENGTH, AppraisalError, FormatError
from spacy_appraisal.text import scanner, tokenizer

CONFIG = {"nlp": {"tokenizer": {"@tokenizers": "spacy_appraisal.PostTokenizer.v1"}}}
FRAGMENTS = [
    *"ax3 \n#@:)-.'’*&;/<!",
    "n't",
    "<b>",
    "</p> ",
    "**",
    "> ",
    "&amp;",
    "http://",
    "\u200d",
    "\u200b",
    "👩",
    "🏿",
    "𝐚",
]


@pytest.fixture(scope="module")
def blank():
    return spacy.blank("en", config=CONFIG)


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("#BestDayEver", "hashtag"),
        ("#día2", "hashtag"),
        ("@some_user_42", "mention"),
        ("https://example.com/a_b?c=d&amp;e=1#f", "url"),
        ("https://example.com/wiki/Set_(game)", "url"),
        ("www.example.org", "url"),
        ("example.com/help", "url"),
        ("first.last+tag@mail.example.com", "email"),
        (":-)))", "emoticon"),
        (":'(", "emoticon"),
        ("xDDDD", "emoticon"),
        ("&lt;3", "emoticon"),
        ("-___-", "emoticon"),
        ("👩🏿‍💻", "emoji"),
        ("❤️‍🔥", "emoji"),
        ("👨‍👩‍👧‍👦", "emoji"),
        ("🇬🇧", "emoji"),
        ("1️⃣", "emoji"),
        ("1,200.50", "number"),
        ("?!?!", "punct"),
        ("&amp;", "punct"),
        ("gr8", "word"),
        ("f**king", "word"),
        ("sh!t", "word"),
        ("U.S.", "word"),
        ("aw\u200bful", "word"),
        ("हिन्दी", "word"),
        ("<br>", "break"),
    ],
)
def test_is_one_token_of_its_kind(blank, text, kind):
    doc = blank(f"so {text} then")
    assert [token.text for token in doc] == ["so", text, "then"]
    assert doc[1]._.kind == kind


def test_every_emoji_is_one_token():
    emoji = pytest.importorskip("emoji")
    split = [e for e in emoji.EMOJI_DATA if scanner.scan(e).kinds != ["emoji"]]
    assert split == []


@pytest.mark.parametrize(
    "tokens",
    [
        ["do", "n't"],
        ["DO", "N’T"],
        ["do", "n&#39;t"],
        ["Apple", "’s"],
        ["should", "n't", "'ve"],
        ["@Apple", "'s"],
        ["#Apple", "'s"],
        ["yay", "🥹", "🥹", "ok"],
        ["🇬🇧", "🇫🇷"],
        ["good", ":)"],
        ["(", "8", ")"],
        ["note", ":", "done"],
        ["*", "sigh", "*"],
        ["well", "-", "known"],
        ["(", "https://example.com/a", ")", "."],
        ["https://example.com/a", "😡"],
        ["#one", "#two"],
        ["#", "1"],
        ["<", "30"],
        ["end", ".", "Start"],
    ],
)
def test_splits(blank, tokens):
    assert [token.text for token in blank("".join(tokens))] == tokens


def test_white_space_is_tokenised_as_spacy_does(blank):
    text = " a  b\n\n c \t d "
    assert [t.text_with_ws for t in blank(text)] == [
        t.text_with_ws for t in spacy.blank("en")(text)
    ]


@given(st.text() | st.lists(st.sampled_from(FRAGMENTS)).map("".join))
def test_text_round_trips(blank, text):
    assert blank(text).text == text


def pieces(chunk):
    tokens = scanner.scan(chunk + " ")
    return list(zip(tokens.written, tokens.plain, tokens.kinds, tokens.spaces, strict=True))


@given(st.from_regex(scanner._COMMON, fullmatch=True) | st.text("xXdDtTab", min_size=1))
def test_the_shortcut_agrees_with_the_patterns(chunk):
    assert pieces(chunk) == scanner.match_patterns(chunk)


@pytest.mark.parametrize(
    "word",
    [
        "Mr",
        "mrs",
        "Prof",
        "St",
        "vs",
        "xD",
        "xdd",
        "ab",
        "8",
        "sh",
        "(Mr",
        "(ly",
        '"xd',
        "(so",
        "PM",
    ],
)
def test_the_shortcut_leaves_abbreviations_and_emoticons_alone(word):
    for marks in ("", ".", "..", "...", ":", ")", "!", '"'):
        assert pieces(word + marks) == scanner.match_patterns(word + marks)


def test_the_split_text_is_handed_over_once_and_leaves_nothing_behind(blank):
    doc = blank("so  good\n:) ")

    def taken(doc):
        text, tokens, markup = tokenizer.take_split_text(doc)
        return text, tokens.written, markup

    split = doc.text, [token.text for token in doc], None
    assert doc.user_data == {}
    assert tokenizer.take_split_text(doc[:1].as_doc())[0] == "so "
    assert taken(blank("").from_bytes(doc.to_bytes())) == split
    assert taken(doc) == split
    assert doc not in tokenizer._UNREAD
    assert taken(doc) == split


def test_an_unread_text_goes_with_its_doc(blank):
    blank("never read")
    gc.collect()
    assert "never read" not in [text for text, _, _ in tokenizer._UNREAD.values()]


def test_each_piece_of_markup_is_a_token(blank):
    doc = blank('<a href="x y">so</a> **bad** [here](/a/b)')
    tokens = ['<a href="x y">', "so", "</a>", "**", "bad", "**", "[", "here", "](/a/b)"]
    assert [token.text for token in doc] == tokens
    assert [token.i for token in doc if token._.kind == "markup"] == [0, 2, 8]


def test_a_word_from_a_memory_zone_can_be_used_again(blank):
    for _ in range(2):
        with blank.memory_zone():
            token = blank("see http://t.co/Zone1")[1]
            assert (token.lower_, token.like_url) == ("http://t.co/zone1", True)


def test_a_lone_surrogate_is_named(blank):
    with pytest.raises(AppraisalError, match=r"U\+D83D at offset 4"):
        blank("cut \ud83d")


def test_a_post_past_the_limit_is_refused(blank):
    assert len(blank("!" * MAX_LENGTH)) == 1
    with pytest.raises(AppraisalError, match="limit"):
        blank("!" * (MAX_LENGTH + 1))


def test_survives_disk_bytes_and_pickle(blank, tmp_path):
    blank.to_disk(tmp_path)
    from_bytes = spacy.blank("en", config=CONFIG).from_bytes(blank.to_bytes())
    for copy in (spacy.load(tmp_path), from_bytes, pickle.loads(pickle.dumps(blank))):
        assert [token.text for token in copy("#a👍🏽")] == ["#a", "👍🏽"]


def test_a_damaged_file_is_refused(blank):
    with pytest.raises(FormatError):
        blank.tokenizer.from_bytes(b"nonsense")


@pytest.mark.parametrize("bad", ["so " * MAX_LENGTH, "a" * 1_500_000, "cut \ud83d"], ids=len)
@pytest.mark.parametrize("component", ["slang_normalizer", "appraisal_tagger"])
def test_an_error_handler_loses_only_the_refused_post(bad, component):
    nlp = spacy.blank("en", config=CONFIG)
    nlp.add_pipe(component)
    with pytest.raises(AppraisalError) as unhandled:
        list(nlp.pipe(["good", bad]))
    heard = []
    nlp.set_error_handler(lambda name, pipe, docs, error: heard.append(str(error)))
    posts = nlp.pipe([("good", 1), (bad, 2), ("fine", 3)], as_tuples=True)
    assert [(doc.text, number) for doc, number in posts] == [("good", 1), ("fine", 3)]
    assert heard == [str(unhandled.value)]

import html

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_appraisal.text.markup import find_markup
from spacy_appraisal.text.words import QUOTED

MASTODON = (
    '<p><span class="h-card"><a href="https://a.example/@zed" class="u-url mention">@<span>zed'
    '</span></a></span> not good <a href="https://a.example/tags/fail" rel="tag">#<span>fail'
    '</span></a></p><p><a href="https://b.example/x"><span class="invisible">https://</span>'
    '<span class="ellipsis">b.example/</span><span class="invisible">x</span></a></p>'
)


@pytest.mark.parametrize(
    ("marked", "seen"),
    [
        (MASTODON, "@zed not good #fail\n\nhttps://b.example/x"),
        (html.escape(MASTODON), "@zed not good #fail\n\nhttps://b.example/x"),
        ("<P>not <B>very</B> <font color=red size=2>good</font></P>", "not very good"),
        ("<ul>\n<li>no wifi</li>\n<li>great pool</li>\n</ul>", "no wifi\n\ngreat pool"),
        ("Fine<br /><br />Bad", "Fine\n\nBad"),
        ("<style>p {color: red}</style><!-- awful --><script>bad()</script>ok", "ok"),
        ('so <img class="emoji" alt="😡" src="a.png"> <img alt="awful" src="b.png">', "so 😡"),
        ('<x-post id="1">un<wbr>happy</x-post>', "unhappy"),
        ('<a title="a > b" href="/love">it</a>', "it"),
        ("not **good**, _bad_, ***so bad***, ~~ok~~ `x`", "not good, bad, so bad, ok x"),
        ("**very *bad***", "very bad"),
        ("**f**k this**", "f**k this"),
        ('a [**great** deal](https://a.example/hate_(x) "awful")', "a great deal"),
        ("[this][1] is it\n\n[1]: https://a.example/hate", "this is it"),
        ("![gif](giphy|awful) <https://a.example/x>", "https://a.example/x"),
        ("## Not\ngood\n\n---\n\n>!he dies!< ^(sadly)", "Not\n\ngood\n\nhe dies sadly"),
        (r"f\*\*k 5\-star", "f**k 5-star"),
    ],
)
def test_markup_reads_as_the_text_that_it_shows(read, marked, seen):
    assert find_markup(seen) is None
    assert read(marked)[:3] == read(seen)[:3]


@pytest.mark.parametrize(
    "text",
    [
        "love it <3 but </3 too",
        "<sigh> <i love it> </rant> great job </s>",
        "a < b and c > d",
        "f**k this sh** and 5* hotels, 2 * 3 * 4",
        "@_zed_ snake_case_name https://a.example/_x_ #_tag_",
        ">_< -_- *_* ^_^ ¯\\_(ツ)_/¯",
        ">:( no",
        ">> read this",
        ">50% agree",
        "I`m here, don`t go",
        "[sic] (really) [a][b]",
    ],
)
def test_ordinary_typing_is_no_markup(text):
    assert find_markup(text) is None


def test_offsets_are_in_the_original(read):
    words = read(MASTODON)
    written = [MASTODON[start:end] for start, end in zip(words.starts, words.ends, strict=True)]
    assert written[:5] == ["zed", "not", "good", "fail", "</p><p>"]


def test_markup_is_not_tagged_as_a_word_or_as_space(nlp):
    tags = [token.pos_ for token in nlp("<b>the</b>  end")]
    assert tags[:4] == ["X", "DET", "X", "SPACE"]


def test_a_quotation_is_not_the_writers_opinion(nlp):
    for text in ("> It is awful\n\nI like it", "<blockquote>It is awful</blockquote>I like it"):
        assert nlp(text)._.appraisal_score == nlp("I like it")._.appraisal_score > 0


def test_the_normalised_text_has_no_markup(reader):
    assert reader(MASTODON)._.normalized_text == "@zed not good fail\n\nhttps://b.example/x"


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        ("> so bad\n\nI like it", "so bad"),
        ("&gt;so bad\nI like it", "so bad"),
        ("Well\n> it is not\n> good\n>> at all\n\nWrong", "it is not good at all"),
        ("> it is not\ngood\n\nWrong", "it is not good"),
        ("> Bad\nFine\n> Worse", "bad worse"),
        ("<blockquote>a<blockquote>pig</blockquote>hog</blockquote>mine", "a pig hog"),
        ("mine<blockquote>cut off", "cut off"),
    ],
)
def test_the_words_of_a_quotation_are_marked(read, text, quoted):
    words = read(text)
    found = [form for form, style in zip(words.forms, words.styles, strict=True) if style & QUOTED]
    assert " ".join(found).split() == quoted.split()


WRAPPERS = ["{}", "<b>{}</b>", "**{}**", "_{}_", "[{}](/a)", '<a href="x" rel="y z">{}</a>']
WORDS = ["not", "good", "isn't", "sooo", "idk", "😡", "2", "bad!", "#fail"]


@given(st.lists(st.tuples(st.sampled_from(WRAPPERS), st.sampled_from(WORDS))))
def test_inline_markup_never_changes_the_words(read, parts):
    parts = [(wrapper, word) for wrapper, word in parts if (wrapper, word) != ("_{}_", "#fail")]
    marked = " ".join(wrapper.format(word) for wrapper, word in parts)
    clean = " ".join(word for _, word in parts)
    found, expected = read(marked), read(clean)
    assert found[:3] == expected[:3]
    assert [marked[a:b] for a, b in zip(*found[3:], strict=True)] == [
        clean[a:b] for a, b in zip(*expected[3:], strict=True)
    ]

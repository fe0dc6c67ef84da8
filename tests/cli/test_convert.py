import pytest
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import DocBin
from spacy.vocab import Vocab

from spacy_appraisal.analysis.labelled import LabelledPost, label_counts, split_off


def docs(path):
    return list(DocBin().from_disk(path).get_docs(Vocab()))


@pytest.fixture
def convert(run, tmp_path):
    def convert(content, *options):
        (tmp_path / "labelled.csv").write_text(content)
        return run("convert", tmp_path / "labelled.csv", tmp_path / "train.spacy", *options)

    return convert


def test_labels_become_cats(convert, tmp_path):
    result = convert("Text,SENTIMENT,emotion\n#love it, Positive ,\nugh,,ANGER\n,neutral,\nhm,,\n")
    first, second = docs(tmp_path / "train.spacy")
    assert [token.text for token in first] == ["#love", "it"]
    assert first.cats == {"sentiment:positive": 1, "sentiment:negative": 0, "sentiment:neutral": 0}
    assert [label for label, value in second.cats.items() if value] == ["emotion:anger"]
    assert len(second.cats) == 7
    assert "Left out: empty text 1, no label 1" in result.err


def test_new_labels_replace_the_packaged_ones(convert, tmp_path):
    convert("text,mood\na,Fear\nb,anger\n", "--emotion-column", "mood")
    assert docs(tmp_path / "train.spacy")[0].cats == {"emotion:anger": 0, "emotion:fear": 1}


def test_a_dev_file(convert, tmp_path):
    lines = "".join(f"post {n},{'positive' if n < 10 else 'negative'}\n" for n in range(30))
    convert("text,sentiment\n" + lines, "--dev", tmp_path / "dev.spacy")
    assert len(docs(tmp_path / "train.spacy")) == 24
    positive = [doc.cats["sentiment:positive"] for doc in docs(tmp_path / "dev.spacy")]
    assert positive == [1, 1, 0, 0, 0, 0]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("text,label\na,b\n", "--sentiment-column"),
        ("text,sentiment\na,\n", "no row with both"),
        ("text,sentiment\na,positive\nA,positive\n", "too few different posts"),
    ],
)
def test_nothing_is_written_from_a_useless_file(convert, tmp_path, content, message):
    result = convert(content, "--dev", tmp_path / "dev.spacy")
    assert result.status == 1 and message in result.err
    assert not list(tmp_path.glob("*.spacy*"))


@pytest.mark.parametrize("before", [[], ["train.spacy", "--dev"]])
def test_another_table_is_never_replaced(run, tmp_path, monkeypatch, before):
    monkeypatch.chdir(tmp_path)
    content = "text,sentiment\n" + "".join(f"post {n},positive\n" for n in range(9))
    for name in ("a.csv", "b.csv"):
        (tmp_path / name).write_text(content)
    result = run("convert", "a.csv", *before, "b.csv")
    assert result.status == 1 and "b.csv with .spacy" in result.err
    assert [path.read_text() for path in tmp_path.iterdir()] == [content, content]


@given(st.lists(st.tuples(st.text("aAb ", max_size=4), st.sampled_from("xyz"))), st.integers(0, 9))
def test_a_split_loses_nothing_and_shares_no_text(pairs, seed):
    posts = [LabelledPost(text, {"sentiment": label}) for text, label in pairs]
    train, dev = split_off(posts, 0.3, seed)
    assert (train, dev) == split_off(posts, 0.3, seed)
    assert label_counts(train + dev) == label_counts(posts)
    words = [{tuple(post.text.lower().split()) for post in part} for part in (train, dev)]
    assert not words[0] & words[1]

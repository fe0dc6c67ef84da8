import pytest

from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.themes.codebook import Theme, as_codebook, read_codebook


@pytest.fixture
def read(tmp_path):
    def read(content, encoding="utf-8"):
        (tmp_path / "themes.csv").write_text(content, encoding=encoding)
        return read_codebook(tmp_path / "themes.csv")

    return read


@pytest.mark.parametrize(
    "content",
    [
        'theme,keywords\nLost bag,"bag, lost luggage"\n',
        "size;Theme; KEYWORDS\n3;Lost  bag ;bag, lost luggage,\n;;\n3;Total;\n",
        "theme,keywords\nLost bag,bag; lost luggage; bag\n",
        'theme,keywords,example\nLost bag,"bag\nlost luggage",x\n',
    ],
)
def test_a_codebook_as_people_save_it(read, content):
    assert read(content, "utf-8-sig") == (Theme("Lost bag", ("bag", "lost luggage")),)


def test_a_name_alone_is_a_theme(read):
    assert read("theme,keywords\nrefund,\n") == (Theme("refund", ()),)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("theme,keywords\na,b\n,c\n", "line 3: a theme has no name"),
        ("theme,keywords\na,b\n\nA,c\n", 'line 4: the theme "A" stands twice'),
        (f"theme,keywords\na,{'b' * 201}\n", "line 2: .* over 200 characters"),
        ("theme,keywords\n", "no themes"),
        ("theme,words\na,b\n", "no header with theme, keywords"),
    ],
)
def test_a_bad_row_gives_its_line(read, content, message):
    with pytest.raises(AppraisalError, match=message):
        read(content)


@pytest.mark.parametrize("source", [{}, {"a": 3}, {"a": ["b", None]}, {"": "b"}, 7, ["bag"]])
def test_a_bad_mapping_is_refused(source):
    with pytest.raises(AppraisalError, match="codebook"):
        as_codebook(source)

from spacy_appraisal.core import caching


def test_the_caches_are_bounded(monkeypatch):
    monkeypatch.setattr(caching, "_MAX_ENTRIES", 3)
    for cache in (caching.WordCache(tuple), caching.ColumnCache(lambda k: [tuple(k)], width=1)):
        assert [cache[word] for word in "abcde"] == [(word,) for word in "abcde"]
        assert cache["x" * 100] == ("x",) * 100
        assert list(cache) == ["d", "e"]


def test_rows_come_back_as_rows_or_as_columns():
    cache = caching.ColumnCache(lambda key: list(enumerate(key)), width=2)
    assert cache.columns(["ab", "", "c"]) == ((0, 1, 0), ("a", "b", "c"))
    assert cache.columns([]) == ((), ())
    assert [list(cache.rows(key)) for key in ("ab", "", "c")] == [
        [(0, "a"), (1, "b")],
        [],
        [(0, "c")],
    ]

from spacy_appraisal.core import caching


def test_a_cache_is_bounded_in_entries_and_key_length(monkeypatch):
    monkeypatch.setattr(caching, "_MAX_ENTRIES", 3)
    cache = caching.WordCache(str.upper)
    for key in [*"abcdefg", "x" * 100]:
        assert cache[key] == key.upper()
        assert len(cache) <= 3
    assert "g" in cache
    assert "x" * 100 not in cache

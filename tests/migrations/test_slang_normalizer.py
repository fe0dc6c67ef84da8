from spacy_appraisal.migrations import upgraded


def test_packaged_slurs_are_dropped_and_a_users_own_slang_is_kept():
    own = {"blrp": ["blorpish", "", False, True], "ngr": ["nigger", "", False, True]}
    entries = {"nigga": ["nigger", "nigga", False, True], **own}
    old = {"lists": [entries, [], {}, []], "vocabulary": ["", ""]}
    assert list(upgraded("slang_normalizer", "state", old)["lists"][0]) == list(own)

from itertools import product

from spacy_appraisal.themes.by_group import discover_by_group, find_misfits
from spacy_appraisal.themes.record import ThemeHit
from spacy_appraisal.themes.wording import Wording, wording_of

FRAMES = ["the {} is terrible", "I hate the {}", "what a bad {}", "your {} is no good"]


def posts(nlp, subjects, copies):
    texts = (
        f"{frame.format(subject)} {number}"
        for frame, subject, number in product(FRAMES, subjects.split(), range(copies))
    )
    return [wording_of(doc) for doc in nlp.pipe(texts)]


def test_a_group_with_its_own_subjects_gets_its_themes(nlp):
    groups = {1: posts(nlp, "battery keyboard", 20), 2: posts(nlp, "soup waiter bistro", 6)}
    codebook, apart = discover_by_group(groups, ["Laptops", "Bistro"])
    keywords = {word for theme in codebook for word in theme.keywords}
    assert (keywords, apart) == ({"battery", "keyboard", "soup", "waiter"}, {1, 2})


def test_groups_with_the_same_subjects_are_not_apart(nlp):
    same = posts(nlp, "battery keyboard", 16)
    assert discover_by_group({1: same[::2], 2: same[1::2]}, [])[1] == set()


def test_a_theme_does_not_fit_a_group_that_reaches_it_by_another_word():
    def used(group, word, times):
        return [(group, Wording([word]), [ThemeHit("music", 1, 0, [(0, 1)])])] * times

    uses = used(1, "music", 30) + used(1, "song", 9) + used(2, "play", 8) + used(3, "music", 8)
    assert find_misfits(uses) == {(2, "music")}

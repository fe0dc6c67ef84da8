from collections import Counter
from itertools import product
from pathlib import Path
from random import Random

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_appraisal.analysis.labelled import LabelledPost, deal
from spacy_appraisal.classifier.own_labels import NO_LABEL
from spacy_appraisal.training.checks import blanks_are_unlabelled
from spacy_appraisal.training.fitting import SETTINGS
from spacy_appraisal.training.saving import open_model_folder
from spacy_appraisal.training.score_table import score_lines


def test_the_command_trains_as_the_default_config_does():
    default = spacy.util.load_config(Path(__file__).parents[2] / "configs" / "default.cfg")
    packaged = spacy.util.load_config(SETTINGS)["training"]
    flat = spacy.util.dict_to_dot
    assert flat(packaged).items() <= flat(default["training"]).items()


@given(st.lists(st.tuples(st.text("aA b", max_size=4), st.sampled_from("xyz"))))
def test_copies_of_a_text_are_dealt_to_one_part_and_parts_are_even(rows):
    parts = deal([LabelledPost(text, {"task": label}) for text, label in rows], 3, seed=0)
    keys = [" ".join(text.lower().split()) for text, _ in rows]
    placed = set(zip(keys, parts, strict=True))
    assert len(placed) == len(set(keys))
    sizes = [sum(part == number for _, part in placed) for number in range(3)]
    assert max(sizes) - min(sizes) <= 1


def test_scores_follow_from_the_counts():
    confusion = Counter({("a", "a"): 6, ("a", "b"): 2, ("b", "b"): 1, ("b", "a"): 1})
    lines = score_lines("task", confusion, None)
    assert "accuracy 70.0% (95% interval 40% to 89%), macro-F1 60.0%" in lines[0]
    assert lines[1] == 'Always answering "a" would score 80.0%.'
    assert lines[-2].split() == ["1", "a", "8", "86%", "75%", "6", "2"]


def test_many_labels_get_a_list_of_confusions():
    confusion = Counter({(f"l{n}", f"l{n}"): 2 for n in range(30)} | {("l1", "l2"): 5})
    assert score_lines("task", confusion, None)[-1].split() == ["5", "l1", "predicted", "as", "l2"]


def texts(*nouns):
    parts = product(["my", "the", "our", "that"], nouns, ["is here", "was there", "came", "went"])
    return [" ".join(words) for words in parts]


def posts(labelled, blank):
    rows = [(text, "x") for text in labelled] + [(text, NO_LABEL) for text in blank]
    return [LabelledPost(text, {"task": label}) for text, label in rows]


def test_blanks_on_another_subject_fit_no_label():
    rows = posts(texts("bag", "suitcase", "luggage"), texts("song", "album", "singer"))
    assert not blanks_are_unlabelled(rows, "task")


def test_blanks_like_the_labelled_posts_are_not_labelled_yet():
    same = texts("bag", "suitcase", "luggage", "song", "album", "singer")
    Random(0).shuffle(same)
    assert blanks_are_unlabelled(posts(same[::2], same[1::2]), "task")


def test_blanks_after_the_labelling_stopped_are_not_labelled_yet():
    assert blanks_are_unlabelled(posts(texts("bag"), texts("song", "album")), "task")


def test_an_earlier_pipeline_is_replaced_only_by_a_whole_one(tmp_path):
    spacy.blank("en").to_disk(tmp_path / "model")
    with pytest.raises(KeyboardInterrupt), open_model_folder(tmp_path / "model") as folder:
        spacy.blank("de").to_disk(folder)
        raise KeyboardInterrupt
    assert spacy.load(tmp_path / "model").lang == "en"
    with open_model_folder(tmp_path / "model") as folder:
        spacy.blank("de").to_disk(folder)
    assert spacy.load(tmp_path / "model").lang == "de"
    assert [path.name for path in tmp_path.iterdir()] == ["model"]


@pytest.mark.parametrize(("right_before", "warns"), [(95, True), (62, False)])
def test_scores_warn_if_training_made_it_clearly_worse(right_before, warns):
    def confusion(right):
        return Counter({("positive", "positive"): right, ("positive", "negative"): 100 - right})

    lines = score_lines("sentiment", confusion(60), confusion(right_before))
    assert any("made it worse" in line for line in lines) == warns

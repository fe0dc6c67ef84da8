"""Choose the student's vocabulary and give each word its first vector.

A vector joins what a sentence encoder makes of the word alone, which places it by meaning,
with what the teacher does, which places it by feeling. Words that training seldom reaches
keep a useful place that way. Needs the `teacher` extra.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, islice
from pathlib import Path

import numpy as np
import srsly
import torch
import typer
from sklearn.decomposition import PCA
from spacy.util import minibatch
from transformers import AutoModel, AutoTokenizer

import spacy_appraisal
from scripts import corpora
from scripts.classifier import transfer
from scripts.classifier.supervision import CORPORA
from scripts.classifier.teacher import readable
from scripts.classifier.templates import written
from spacy_appraisal.classifier.encoding import STAND_INS, START
from spacy_appraisal.classifier.readings import Floats
from spacy_appraisal.text.words import EMAIL, MENTION, NUMBER, URL, words_of

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
MEANING_WIDTH, FEELING_WIDTH = 88, 40
MIN_POSTS, MIN_POSTS_OF_A_NUMBER = 3, 100


def corpus_words() -> list[str]:
    """The recurring words of the corpora, most frequent first. Handles and links never count."""
    nlp = spacy_appraisal.load()
    labelled = (row.text for name in CORPORA for row in corpora.read(name, "train"))
    texts = chain(
        labelled, (row.text for row in written()), islice(corpora.unlabelled(), 0, None, 6)
    )
    posts: Counter[tuple[str, int]] = Counter()
    with nlp.select_pipes(enable="slang_normalizer"):
        for words in map(words_of, nlp.pipe(texts)):
            posts.update(
                {
                    (form, MIN_POSTS_OF_A_NUMBER if kind == NUMBER else MIN_POSTS): 1
                    for form, kind in zip(words.forms, words.kinds, strict=True)
                    if kind not in (MENTION, URL, EMAIL)
                }
            )
    return [form for (form, least), count in posts.most_common() if count >= least]


@torch.inference_mode()
def meanings(words: Sequence[str]) -> Floats:
    """The sentence encoder's vector for each word."""
    tokenizer = AutoTokenizer.from_pretrained(ENCODER)
    encoder = AutoModel.from_pretrained(ENCODER, dtype=torch.bfloat16).eval()
    pieces = tokenizer([readable(word) for word in words])["input_ids"]
    result = torch.empty(len(words), encoder.config.hidden_size)
    for rows in minibatch(sorted(range(len(words)), key=lambda i: len(pieces[i])), 256):
        batch = tokenizer.pad({"input_ids": [pieces[i] for i in rows]}, return_tensors="pt")
        states = encoder(**batch).last_hidden_state.float()
        result[rows] = (states * batch["attention_mask"].unsqueeze(-1)).sum(1)
    return torch.nn.functional.normalize(result).numpy()


def reduced(vectors: Floats, width: int) -> Floats:
    """The main components, partly whitened so that the first few do not drown the rest."""
    components = PCA(width, svd_solver="covariance_eigh").fit_transform(vectors)
    components /= components.std(0) ** 0.6
    return (0.5 * components / components.std()).astype(np.float32)


def main(teacher: Path, output: Path) -> None:
    """Write the vocabulary and its vectors to OUTPUT."""
    general = AutoTokenizer.from_pretrained(ENCODER).get_vocab()
    plain = sorted(word for word in general if word.isascii() and word.isalpha())
    special = [START, *STAND_INS.values()]
    words = [word for word in dict.fromkeys(corpus_words() + plain) if word not in special]
    feelings = transfer.vectors(transfer.load(teacher), words).numpy()
    table = np.hstack([reduced(meanings(words), MEANING_WIDTH), reduced(feelings, FEELING_WIDTH)])
    first = np.random.default_rng(0).normal(0, 0.2, (len(special), table.shape[1]))
    table = np.vstack([first, table], dtype=np.float32)
    srsly.write_msgpack(output, {"words": special + words, "table": table})


if __name__ == "__main__":
    typer.run(main)

"""Have a sentence encoder read the words and sentences from which the subject vectors learn."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import spacy
import torch
import typer
from numpy.typing import NDArray
from spacy.language import Language
from transformers import AutoModel, AutoTokenizer

from scripts import sixteen_bit
from scripts.themes.sentences import chosen_sentences
from spacy_appraisal.text.vocabulary import packaged_vocabulary

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
_WORDS = 50_000
_MOST_PIECES = 40
_BATCH = 128


def encode(texts: Sequence[str]) -> NDArray[np.float16]:
    """The encoder's vector of each text, with a length of 1."""
    model = AutoModel.from_pretrained(ENCODER).eval()
    tokenizer = AutoTokenizer.from_pretrained(ENCODER)
    pieces = tokenizer(list(texts), truncation=True, max_length=_MOST_PIECES)["input_ids"]
    lengths = np.array([len(ids) for ids in pieces])
    vectors = np.zeros((len(texts), model.config.hidden_size), np.float16)
    # Batches of one length need no padding.
    for length in np.unique(lengths):
        rows = np.flatnonzero(lengths == length)
        for start in range(0, len(rows), _BATCH):
            batch = rows[start : start + _BATCH]
            with torch.inference_mode(), sixteen_bit.where_fast():
                states = model(torch.tensor([pieces[row] for row in batch])).last_hidden_state
            vectors[batch] = torch.nn.functional.normalize(states.float().mean(1)).numpy()
    return vectors


def common_words(web: Language) -> list[str]:
    """The words that are commonest in posts or on the web, whose model lists them in that order."""
    vocabulary = packaged_vocabulary()
    in_posts = sorted(vocabulary.counts, key=lambda word: -vocabulary.counts[word])
    ranks = {word: float(rank) for rank, word in enumerate(in_posts)}
    for place, key in enumerate(web.vocab.vectors.key2row):
        word = web.vocab.strings[key]
        if re.fullmatch("[a-z]{2,20}", word):
            # Those keys hold each word in several letter cases, and numbers too.
            rank = place / (3 if word in vocabulary.standard else 2)
            ranks[word] = min(ranks.get(word, rank), rank)
    return sorted(ranks, key=lambda word: (ranks[word], word))[:_WORDS]


def main(output: Path, web_model: str = "en_core_web_lg") -> None:
    """Write the words and sentences with their vectors to OUTPUT."""
    web = spacy.load(web_model, exclude=["tok2vec", "tagger", "parser", "senter", "ner"])
    words, sentences = common_words(web), chosen_sentences()
    print(f"Encoding {len(words):,} words and {len(sentences):,} sentences.", flush=True)
    output.parent.mkdir(parents=True, exist_ok=True)
    np.savez(
        output,
        words="\n".join(words),
        sentences="\n".join(sentences),
        web_vectors=np.array([web.vocab.get_vector(word) for word in words], np.float16),
        word_vectors=encode(words),
        sentence_vectors=encode(sentences),
    )


if __name__ == "__main__":
    typer.run(main)

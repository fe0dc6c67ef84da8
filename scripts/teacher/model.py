"""A pretrained encoder with one linear layer that gives every head's logits for each piece."""

import html
import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import emoji
import numpy as np
import torch
from numpy.typing import NDArray
from transformers import AutoModel, AutoTokenizer

from scripts.lessons.lesson import substitute
from scripts.teacher.heads import WIDTH

MAX_PIECES = 192

# The labelled corpora have few emoji, so the teacher reads their names.
_UNREADABLE = re.compile(
    r"""https?://\S+ | (?<![\w.])@\w+ | &\#?\w{2,6}; | [^\0-\x7f]+
    | ([!-~])\1{3,} | \s{2,}""",
    re.VERBOSE,
)


class Pieces(NamedTuple):
    """A text as the encoder reads it.

    ids: Its pieces, with the special ones at either end.
    extents: Each piece's first character and the one after its last; empty if it is special.
    """

    ids: list[int]
    extents: NDArray[np.int32]


def _readable(found: str) -> str:
    if found.startswith("http"):
        return "http"
    if found.startswith("@") and found.strip("@"):
        return "@user"
    if found.startswith("&") and found.endswith(";"):
        return html.unescape(found)
    if found.isascii():
        return found[:3] if found.strip() else "\n" if "\n" in found else " "
    names = dict.fromkeys(emoji.demojize(match["emoji"]) for match in emoji.emoji_list(found))
    words = (re.sub(r"_(light|medium|dark).*skin_tone", "", name.strip(":")) for name in names)
    rest = unicodedata.normalize("NFKC", emoji.replace_emoji(found, "")).replace("’", "'")
    return rest + "".join(f" ({name.replace('_', ' ')})" for name in list(words)[:3])


class Teacher(torch.nn.Module):
    """encoder: The name of a pretrained encoder.

    layers: How many of its layers to keep. The top ones of a masked-word model serve that task.
    """

    def __init__(self, encoder: str, layers: int) -> None:
        super().__init__()
        self.settings = {"encoder": encoder, "layers": layers}
        self.tokenizer = AutoTokenizer.from_pretrained(encoder)
        # Dropout takes a sixth of a step on a CPU, and few texts are seen more than twice.
        self.encoder = AutoModel.from_pretrained(
            encoder,
            num_hidden_layers=layers,
            add_pooling_layer=False,
            hidden_dropout_prob=0.0,
            attention_probs_dropout_prob=0.0,
            attn_implementation="eager",  # The fused kernel is slower on texts this short.
        )
        self.output = torch.nn.Linear(self.encoder.config.hidden_size, WIDTH)

    def pieces(self, texts: Sequence[str]) -> list[Pieces]:
        """Each text's pieces, with their places in the text as it was given."""
        shown = [substitute(_UNREADABLE, _readable, text) for text in texts]
        encoded = self.tokenizer(
            [" " + text for text, _ in shown],
            truncation=True,
            max_length=MAX_PIECES,
            return_offsets_mapping=True,
        )
        found = []
        for (_, moved), ids, spans in zip(
            shown, encoded["input_ids"], encoded["offset_mapping"], strict=True
        ):
            # All the characters of a replaced stretch have the offset of its replacement.
            offsets, places = np.array(moved), np.maximum(np.array(spans) - 1, 0)
            starts = offsets.searchsorted(offsets[offsets.searchsorted(places[:, 0], "right") - 1])
            ends = np.maximum(offsets.searchsorted(places[:, 1]), starts)
            found.append(Pieces(ids, np.column_stack([starts, ends]).astype(np.int32)))
        return found

    def forward(self, texts: Sequence[Pieces]) -> tuple[torch.Tensor, torch.Tensor]:
        """The logits of each piece, padded to the longest text, and their mean for each text."""
        batch = self.tokenizer.pad({"input_ids": [text.ids for text in texts]}, return_tensors="pt")
        logits = self.output(self.encoder(**batch).last_hidden_state).float()
        mask = batch["attention_mask"].unsqueeze(-1)
        return logits, (logits * mask).sum(1) / mask.sum(1)

    def save(self, path: Path) -> None:
        """Write the settings and weights."""
        torch.save({"settings": self.settings, "weights": self.state_dict()}, path)

    @classmethod
    def load(cls, path: Path) -> "Teacher":
        """Read the result of `save`, ready to label."""
        saved = torch.load(path)
        teacher = cls(**saved["settings"])
        teacher.load_state_dict(saved["weights"])
        return teacher.eval()


def batches_by_length(lengths: Sequence[float], pieces: int) -> list[list[int]]:
    """Indices of texts of like length, which waste little on padding, about `pieces` a batch."""
    batches: list[list[int]] = [[]]
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batches[-1] and len(batches[-1]) * lengths[index] >= pieces:
            batches.append([])
        batches[-1].append(index)
    return batches

"""Eight-bit products for the teacher, which label several times as fast on a recent processor.

A few of RoBERTa's channels are so large that one scale for a whole batch rounds the others away,
and changes one answer in six. So each channel hands part of its size to the weights (Xiao et al.
2023, SmoothQuant), and each piece has a scale of its own.
"""

from collections.abc import Callable
from typing import Any

import torch

IS_FAST = bool(torch.cpu.get_capabilities().get("avx512_vnni"))
"""Whether this processor has the instructions that torch's eight-bit product needs."""

_SHARE_TO_WEIGHTS = 0.6


def _rounded(rows: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """Each row as whole numbers of a step of its own, and those steps."""
    steps = rows.abs().amax(1, keepdim=True) / 127
    return (rows / steps).round().to(torch.int8), steps


class _EightBit(torch.nn.Module):
    """A linear layer. sizes: The largest size of each input channel."""

    def __init__(self, layer: torch.nn.Linear, sizes: torch.Tensor) -> None:
        super().__init__()
        weights = layer.weight.detach()
        scales = sizes.clamp(min=1e-3) ** _SHARE_TO_WEIGHTS
        scales = scales / weights.abs().amax(0) ** (1 - _SHARE_TO_WEIGHTS)
        self.factors, self.bias = 1 / scales, layer.bias.detach()
        self.weights, self.steps = (part.T.contiguous() for part in _rounded(weights * scales))

    def forward(self, vectors: torch.Tensor) -> torch.Tensor:
        rows, steps = _rounded(vectors.flatten(0, -2) * self.factors)
        output = torch._int_mm(rows, self.weights) * steps * self.steps + self.bias
        return output.unflatten(0, vectors.shape[:-1])


@torch.no_grad()
def quantise(encoder: Any, read_sample: Callable[[], object]) -> None:
    """Replace the encoder's linear layers. `read_sample` runs it on some typical texts."""
    sizes: dict[torch.nn.Module, torch.Tensor] = {}

    def note(layer: torch.nn.Module, inputs: tuple[torch.Tensor, ...]) -> None:
        seen = inputs[0].abs().flatten(0, -2).amax(0)
        sizes[layer] = seen.maximum(sizes.get(layer, seen))

    layers = {name: m for name, m in encoder.named_modules() if isinstance(m, torch.nn.Linear)}
    for layer in layers.values():
        layer.register_forward_pre_hook(note)
    read_sample()
    for name, layer in layers.items():
        encoder.set_submodule(name, _EightBit(layer, sizes[layer]))
    # Compiled, the scaling and rounding around each product take one pass.
    for block in encoder.encoder.layer:
        block.compile(dynamic=True)

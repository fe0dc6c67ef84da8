"""Eight-bit products for the teacher, which then labels about 1.5 times as fast on a CPU.

A few of RoBERTa's channels are so large that one scale for a whole batch rounds the others away,
and changes one answer in six. So each channel hands part of its size to the weights (Xiao et al.
2023, SmoothQuant), and each piece has a scale of its own. That changes one answer in forty.
"""

from collections.abc import Callable

import torch
from torch.ao import quantization

_SHARE_TO_WEIGHTS = 0.6


class _Scaled(torch.nn.Module):
    """A linear layer whose product sees values between -1 and 1.

    sizes: The largest size of each input channel.
    """

    def __init__(self, layer: torch.nn.Linear, sizes: torch.Tensor) -> None:
        super().__init__()
        weights = layer.weight.detach()
        scales = sizes.clamp(min=1e-3) ** _SHARE_TO_WEIGHTS
        scales = scales / weights.abs().amax(0) ** (1 - _SHARE_TO_WEIGHTS)
        self.factors, self.bias = 1 / scales, layer.bias.detach()
        self.product = torch.nn.Linear(layer.in_features, layer.out_features, bias=False)
        self.product.weight.data = weights * scales

    def forward(self, vectors: torch.Tensor) -> torch.Tensor:
        vectors = vectors * self.factors
        sizes = vectors.abs().amax(-1, keepdim=True)
        return torch.addcmul(self.bias, self.product(vectors.div_(sizes)), sizes)


@torch.no_grad()
def quantise(encoder: torch.nn.Module, read_sample: Callable[[], object]) -> None:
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
        encoder.set_submodule(name, _Scaled(layer, sizes[layer]))
    settings = {torch.nn.Linear: quantization.per_channel_dynamic_qconfig}
    quantization.quantize_dynamic(encoder, settings, inplace=True)

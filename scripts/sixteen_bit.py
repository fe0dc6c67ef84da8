"""Sixteen-bit products, for the scripts that run a transformer. It needs the `teacher` extra."""

import torch


def where_fast() -> torch.autocast:
    """A context that uses them where they are four times as fast, and not where they are slower."""
    return torch.autocast("cpu", enabled=bool(torch.cpu.get_capabilities().get("avx512_bf16")))

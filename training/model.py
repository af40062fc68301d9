"""The token model: a GPT-2 decoder with rotary positions, shared keys and banded attention.

src/tokens/transformer computes the same function, and a test holds the two together.
"""

from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.attention.flex_attention import BlockMask, create_block_mask, flex_attention

HEAD_WIDTH = 64
ROTARY_BASE = 10_000.0
# The step, in standard deviations, at which 16 even levels lose least of a normal distribution.
QUANTISATION_STEP = 0.335

type Mask = BlockMask | Tensor
compiled_block_mask = torch.compile(create_block_mask, dynamic=False)


@dataclass(frozen=True)
class Shape:
    """The sizes of a model. Even layers attend to the last `near` pieces, odd ones to the last `far`."""

    pieces: int
    width: int = 256
    hidden: int = 1024
    layers: int = 4
    key_heads: int = 2
    near: int = 128
    far: int = 256


class Transformer(nn.Module):
    """Gives the logits of the next piece at every position."""

    rounding: Tensor

    def __init__(self, shape: Shape, dropout: float) -> None:
        super().__init__()
        self.shape = shape
        self.dropout = nn.Dropout(dropout)
        self.embedding = matrix(shape.pieces, shape.width)
        self.blocks = nn.ModuleList(Block(shape, dropout) for _ in range(shape.layers))
        self.gain = nn.Parameter(torch.ones(shape.width))
        # 1 once the weights are seen as they will be stored. A tensor, so that switching compiles nothing anew.
        self.register_buffer("rounding", torch.zeros(()))

    def forward(self, pieces: Tensor, masks: tuple[Mask, Mask]) -> Tensor:
        embedding = rounded(self.embedding, self.rounding)
        state = self.dropout(functional.embedding(pieces, embedding) * self.shape.width**0.5)
        pairs = torch.arange(0, HEAD_WIDTH, 2, device=pieces.device)
        angles = torch.arange(pieces.shape[1], device=pieces.device)[:, None] * ROTARY_BASE ** (-pairs / HEAD_WIDTH)
        rotation = angles.cos(), angles.sin()
        for layer, block in enumerate(self.blocks):
            state = block(state, rotation, masks[layer % 2], self.rounding)
        return functional.linear(normalise(state, self.gain), embedding)


class Block(nn.Module):
    """Attention, then a feed-forward layer. The parameters stand in the order of the weights file."""

    def __init__(self, shape: Shape, dropout: float) -> None:
        super().__init__()
        self.dropout = nn.Dropout(dropout)
        self.heads = [shape.width // HEAD_WIDTH, shape.key_heads, shape.key_heads]
        self.attention_gain = nn.Parameter(torch.ones(shape.width))
        self.attention_in = matrix(sum(self.heads) * HEAD_WIDTH, shape.width)
        self.query_gain = nn.Parameter(torch.ones(HEAD_WIDTH))
        self.key_gain = nn.Parameter(torch.ones(HEAD_WIDTH))
        self.attention_out = matrix(shape.width, shape.width)
        self.feed_gain = nn.Parameter(torch.ones(shape.width))
        self.feed_in = matrix(shape.hidden, shape.width)
        self.feed_out = matrix(shape.width, shape.hidden)

    def forward(self, state: Tensor, rotation: tuple[Tensor, Tensor], mask: Mask, rounding: Tensor) -> Tensor:
        def project(values: Tensor, weights: Tensor) -> Tensor:
            return functional.linear(values, rounded(weights, rounding))

        heads = project(normalise(state, self.attention_gain), self.attention_in)
        query, key, value = heads.unflatten(-1, (-1, HEAD_WIDTH)).transpose(1, 2).split(self.heads, dim=1)
        query = rotate(normalise(query, self.query_gain), *rotation).to(value.dtype)
        key = rotate(normalise(key, self.key_gain), *rotation).to(value.dtype)
        attended = attend(query, key, value, mask).transpose(1, 2).flatten(2)
        state = state + self.dropout(project(attended, self.attention_out))
        hidden = functional.gelu(project(normalise(state, self.feed_gain), self.feed_in), approximate="tanh")
        fed: Tensor = self.dropout(project(hidden, self.feed_out))
        return state + fed


def attention_masks(files: Tensor, shape: Shape) -> tuple[Mask, Mask]:
    """What each position may see in near and in far layers, given the number of the file that it is in."""
    rows, length = files.shape

    def within(window: int) -> Callable[[Tensor, Tensor, Tensor, Tensor], Tensor]:
        return lambda row, _, query, key: (
            (key <= query) & (query - key < window) & (files[row, query] == files[row, key])
        )

    def mask(window: int) -> Mask:
        if files.is_cuda:
            return compiled_block_mask(within(window), rows, None, length, length, device=files.device)
        row, at = (
            torch.arange(rows, device=files.device)[:, None, None, None],
            torch.arange(length, device=files.device),
        )
        return within(window)(row, row, at[:, None], at[None, :])

    return mask(shape.near), mask(shape.far)


def attend(query: Tensor, key: Tensor, value: Tensor, mask: Mask) -> Tensor:
    key, value = (shared.repeat_interleave(query.shape[1] // shared.shape[1], dim=1) for shared in (key, value))
    # FlexAttention skips what the mask hides, but has no backward pass on a CPU.
    if isinstance(mask, Tensor):
        return functional.scaled_dot_product_attention(query, key, value, mask)
    attended = flex_attention(query, key, value, block_mask=mask)
    assert isinstance(attended, Tensor)
    return attended


def quantise(weights: Tensor) -> tuple[Tensor, Tensor]:
    """Levels from 0 to 15 and a step for each row: a weight is `(level - 7.5) * step`."""
    steps = weights.square().mean(dim=1, keepdim=True).sqrt() * QUANTISATION_STEP
    return (weights / steps + 7.5).round().clamp(0, 15), steps


def rounded(weights: Tensor, rounding: Tensor) -> Tensor:
    """The stored weights if `rounding` is 1, with gradients passing straight through to the exact ones."""
    levels, steps = quantise(weights.detach())
    return weights + rounding * ((levels - 7.5) * steps - weights.detach())


def normalise(values: Tensor, gain: Tensor) -> Tensor:
    return functional.layer_norm(values.float(), gain.shape, gain)


def rotate(head: Tensor, cosines: Tensor, sines: Tensor) -> Tensor:
    first, second = head.chunk(2, dim=-1)
    return torch.cat([first * cosines - second * sines, first * sines + second * cosines], dim=-1)


def matrix(rows: int, columns: int) -> nn.Parameter:
    return nn.Parameter(torch.randn(rows, columns) * 0.02)

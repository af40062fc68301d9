"""Writes the weights file, whose layout src/tokens/transformer/file.rs describes, and logits to test it by."""

import json
import struct
import zlib
from dataclasses import astuple
from pathlib import Path

import torch
from torch import Tensor

from data import Vocabulary, inputs_and_targets
from model import Transformer, attention_masks, quantise

MAGIC = b"NCTM"
VERSION = 1


def write_weights(model: Transformer, vocabulary: Vocabulary, path: Path) -> None:
    body = struct.pack("<7I", *astuple(model.shape))
    body += b"".join(struct.pack("<2H", *merge) for merge in vocabulary.merges)
    body += b"".join(pack(parameter.detach().cpu()) for parameter in model.parameters())
    path.write_bytes(MAGIC + struct.pack("<2I", VERSION, zlib.crc32(body)) + body)


def pack(parameter: Tensor) -> bytes:
    if parameter.dim() == 1:
        return parameter.numpy().astype("<f4").tobytes()
    levels, steps = quantise(parameter)
    words = (levels.int().reshape(-1, 4, 16) << torch.tensor([[0], [4], [8], [12]])).sum(dim=1)
    return pack(steps.flatten()) + words.numpy().astype("<u2").tobytes()


def write_reference(model: Transformer, vocabulary: Vocabulary, path: Path) -> None:
    """Records some logits of the rounded model on made-up pieces that outrun both attention windows."""
    model = model.cpu().eval()
    model.rounding.fill_(1)
    phrase = torch.randint(vocabulary.open_brace, vocabulary.pieces, (97,), generator=torch.Generator().manual_seed(0))
    text = torch.cat([torch.tensor([vocabulary.start_of_text]), phrase.repeat(model.shape.far // len(phrase) + 2)])
    pieces, _ = inputs_and_targets(text[None], vocabulary)
    with torch.no_grad():
        logits = model(pieces, attention_masks(torch.zeros_like(pieces), model.shape))[0]
    stride = vocabulary.pieces // 32
    positions = [0, 1, 70, model.shape.near + 5, len(logits) - 1]
    recorded = [[at, [round(logit, 4) for logit in logits[at, ::stride].tolist()]] for at in positions]
    path.write_text(json.dumps({"pieces": pieces[0].tolist(), "stride": stride, "logits": recorded}) + "\n")

"""Serves the pieces that `nextcall train tokens prepare` wrote, as batches."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy
import torch
from torch import Tensor

IGNORED = -100
VALIDATION_BATCHES = 16
# As in the paper, only some methods are marked, so text with no markers is ordinary text to the model.
MARKED_METHODS = 0.12
# These shares of methods, and of method bodies, start a text of their own, as a pasted snippet does.
BARE_METHODS = 0.01
BARE_BODIES = 0.015
RENAMED_PIECES = 0.05


@dataclass(frozen=True)
class Vocabulary:
    """The byte-pair merges, and the numbers of the pieces that training treats specially."""

    merges: list[list[int]]
    pieces: int
    start_of_text: int
    start_of_method: int
    end_of_method: int
    number: int
    spellings: list[int]
    open_brace: int
    name_classes: list[list[int]]

    @classmethod
    def read(cls, folder: Path) -> Self:
        return cls(**json.loads((folder / "vocabulary.json").read_text()))


def read_pieces(path: Path, device: torch.device) -> Tensor:
    return torch.from_numpy(numpy.fromfile(path, dtype="<i2")).to(device)


def training_batches(pieces: Tensor, vocabulary: Vocabulary, rows: int, length: int) -> Iterator[Tensor]:
    """Batches without end. Each pass marks other methods and cuts the rows elsewhere."""
    while True:
        table = as_rows(vary(pieces, vocabulary)[int(torch.randint(length, ())) :], length)
        if len(table) < rows:
            raise SystemExit(f"there is too little training text for one batch of {rows} rows")
        order = torch.randperm(len(table), device=pieces.device)
        for start in range(0, len(table) - rows + 1, rows):
            yield table[order[start : start + rows]]


def validation_batches(pieces: Tensor, vocabulary: Vocabulary, rows: int, length: int) -> list[Tensor]:
    """A few full batches from all over the text, with no markers."""
    table = as_rows(pieces[(pieces != vocabulary.start_of_method) & (pieces != vocabulary.end_of_method)], length)
    table = table[torch.randperm(len(table), generator=torch.Generator().manual_seed(0))]
    return [batch for batch in table.split(rows)[:VALIDATION_BATCHES] if len(batch) == rows]


def inputs_and_targets(batch: Tensor, vocabulary: Vocabulary) -> tuple[Tensor, Tensor]:
    """The model reads `<num_val>` for `true` or `0`, as the paper's does, but learns to say which one comes."""
    inputs, targets = batch[:, :-1].long(), batch[:, 1:].long()
    spelled = (inputs >= min(vocabulary.spellings)) & (inputs <= max(vocabulary.spellings))
    return inputs.masked_fill(spelled, vocabulary.number), targets.masked_fill(
        targets == vocabulary.start_of_text, IGNORED
    )


def rename(inputs: Tensor, targets: Tensor, classes: list[Tensor], vocabulary_size: int) -> tuple[Tensor, Tensor]:
    """Swaps a share of the pieces of names for others of their class, throughout a row.

    A swapped piece can be copied but not remembered, so many passes over a small corpus teach copying.
    """
    rows, length = inputs.shape
    table = torch.arange(vocabulary_size, device=inputs.device).repeat(rows, 1)
    for pieces in classes:
        lot = torch.rand(rows, len(pieces), device=inputs.device)
        chosen = pieces[lot.argsort()[:, : int(len(pieces) * RENAMED_PIECES)]]
        table.scatter_(1, chosen, chosen.roll(1, dims=1))
    at = torch.arange(length, device=inputs.device).expand(rows, -1)
    first_at = torch.full_like(table, length).scatter_reduce(1, inputs, at, "amin")
    known = targets.clamp(min=0)
    renamed = table.gather(1, known)
    unseen = first_at.gather(1, known) > at
    return table.gather(1, inputs), torch.where(renamed == known, targets, renamed.masked_fill(unseen, IGNORED))


def vary(pieces: Tensor, vocabulary: Vocabulary) -> Tensor:
    pieces = pieces.clone()
    starts, ends, braces = (
        (pieces == piece).nonzero()[:, 0]
        for piece in (vocabulary.start_of_method, vocabulary.end_of_method, vocabulary.open_brace)
    )
    lot = torch.rand(len(starts), device=pieces.device)
    bare_method = lot < BARE_METHODS
    bare_body = ~bare_method & (lot < BARE_METHODS + BARE_BODIES)
    unmarked = lot < 1 - MARKED_METHODS
    pieces[starts[bare_method]] = vocabulary.start_of_text
    pieces[braces[torch.searchsorted(braces, starts[bare_body])]] = vocabulary.start_of_text
    kept = torch.ones_like(pieces, dtype=torch.bool)
    kept[starts[unmarked & ~bare_method]] = False
    kept[ends[unmarked]] = False
    return pieces[kept]


def as_rows(pieces: Tensor, length: int) -> Tensor:
    return pieces.unfold(0, length + 1, length)

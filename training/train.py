"""Trains the token model on a folder from `nextcall train tokens prepare`, on a GPU if there is one.

Run it again to carry on from the folder's checkpoint. It leaves tokens.bin and tokens-reference.json there.
"""

import argparse
import sys
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

import data
import export
from model import Mask, Shape, Transformer, attention_masks
from muon import Muon

LEARNING_RATE = 3e-3
WEIGHT_DECAY = 0.2
DROPOUT = 0.05
# The optimisers' moments are not kept in a checkpoint, so every start warms up.
WARM_UP_STEPS = 100
# From this share of the time on, the model sees its weights as they will be stored.
ROUNDING_FROM = 0.6
CHECKPOINT_SECONDS = 120


@dataclass
class Progress:
    """How far training has come, over all starts."""

    seconds: float = 0
    pieces: int = 0


def main() -> None:
    arguments = parse_arguments()
    folder: Path = arguments.folder
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    rows = arguments.rows or (256 if device.type == "cuda" else 16)
    vocabulary = data.Vocabulary.read(folder)
    shape = Shape(vocabulary.pieces, arguments.width, arguments.hidden, arguments.layers, far=arguments.context)
    length = 2 * shape.far
    # A CPU does not get through the text once, so nothing is learned by heart there.
    model, progress = resume(folder / "checkpoint.pt", shape, DROPOUT if device.type == "cuda" else 0.0)
    model.to(device)
    torch.manual_seed(progress.pieces)
    batches = data.training_batches(data.read_pieces(folder / "train.bin", device), vocabulary, rows, length)
    validation = data.validation_batches(data.read_pieces(folder / "valid.bin", device), vocabulary, rows, length)
    fast = device.type == "cuda" or arguments.bfloat16
    loss_of = loss_function(model, vocabulary, device, fast)
    update = update_function(model, fast)

    def validate() -> list[float]:
        with torch.no_grad():
            model.eval()
            losses = [loss_of(batch).item() for batch in validation]
            model.train()
        return losses

    total = arguments.minutes * 60
    pause = time.monotonic() + arguments.pause_after * 60
    saved = progress.seconds
    step = 0
    while progress.seconds < total and time.monotonic() < pause:
        started = time.monotonic()
        step += 1
        share = progress.seconds / total
        model.rounding.fill_(share >= ROUNDING_FROM)
        loss = loss_of(next(batches))
        torch.autograd.backward(loss)
        update(LEARNING_RATE * min(1, step / WARM_UP_STEPS) * (1 - share))
        progress.pieces += rows * length
        # The first step is mostly compilation.
        progress.seconds += time.monotonic() - started if step > 1 else 0
        if progress.seconds - saved >= CHECKPOINT_SECONDS:
            saved = progress.seconds
            save(folder / "checkpoint.pt", model, progress)
            report(progress, loss.item(), validate())

    save(folder / "checkpoint.pt", model, progress)
    model.rounding.fill_(1)
    export.write_weights(model, vocabulary, folder / "tokens.bin")
    report(progress, loss_of(next(batches)).item(), validate())
    export.write_reference(model, vocabulary, folder / "tokens-reference.json")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--minutes", type=float, default=360, help="training time over all starts (default: 360)")
    parser.add_argument("--pause-after", type=float, default=float("inf"), help="minutes after which this start ends")
    parser.add_argument(
        "--rows", type=int, help="rows, each two contexts long, in a batch (default: 256 on a GPU, else 16)"
    )
    parser.add_argument(
        "--bfloat16", action="store_true", help="compile, and use 16 bits: for CPUs with AVX-512 BF16 or AMX"
    )
    parser.add_argument("--width", type=int, default=Shape.width, help="a multiple of 128")
    parser.add_argument("--hidden", type=int, default=Shape.hidden, help="a multiple of 64")
    parser.add_argument("--layers", type=int, default=Shape.layers)
    parser.add_argument("--context", type=int, default=Shape.far, help="in pieces, a multiple of 128")
    return parser.parse_args()


def loss_function(
    model: Transformer, vocabulary: data.Vocabulary, device: torch.device, fast: bool
) -> Callable[[Tensor], Tensor]:
    name_classes = [torch.tensor(pieces, device=device) for pieces in vocabulary.name_classes]

    @torch.compile(disable=not fast, dynamic=False)
    def cross_entropy(inputs: Tensor, targets: Tensor, masks: tuple[Mask, Mask]) -> Tensor:
        with torch.autocast(device.type, torch.bfloat16, enabled=fast):
            logits = model(inputs, masks)
        return functional.cross_entropy(logits.flatten(0, 1).float(), targets.flatten(), ignore_index=data.IGNORED)

    def loss_of(batch: Tensor) -> Tensor:
        inputs, targets = data.inputs_and_targets(batch, vocabulary)
        if model.training:
            inputs, targets = data.rename(inputs, targets, name_classes, vocabulary.pieces)
        files = (inputs == vocabulary.start_of_text).cumsum(1).int()
        return cross_entropy(inputs, targets, attention_masks(files, model.shape))

    return loss_of


def update_function(model: Transformer, fast: bool) -> Callable[[float], None]:
    matrices = [parameter for parameter in model.blocks.parameters() if parameter.dim() == 2]
    muon = Muon(matrices, WEIGHT_DECAY, torch.bfloat16 if fast else torch.float32)
    gains = [parameter for parameter in model.parameters() if parameter.dim() == 1]
    others = [{"params": [model.embedding], "weight_decay": WEIGHT_DECAY}, {"params": gains, "weight_decay": 0.0}]
    adam = torch.optim.AdamW(others, betas=(0.9, 0.98), fused=True)

    def update(learning_rate: float) -> None:
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        muon.step(learning_rate)
        for group in adam.param_groups:
            group["lr"] = learning_rate
        adam.step()
        model.zero_grad()

    return update


def resume(path: Path, shape: Shape, dropout: float) -> tuple[Transformer, Progress]:
    torch.manual_seed(0)
    model = Transformer(shape, dropout)
    if not path.exists():
        return model, Progress()
    checkpoint = torch.load(path, map_location="cpu")
    if Shape(**checkpoint["shape"]) != shape:
        raise SystemExit(f"{path} holds a model of another shape: {checkpoint['shape']}")
    model.load_state_dict(checkpoint["weights"])
    return model, Progress(**checkpoint["progress"])


def save(path: Path, model: Transformer, progress: Progress) -> None:
    # Renamed into place, so that an interruption leaves the last checkpoint whole.
    partial = path.with_suffix(".partial")
    torch.save({"shape": asdict(model.shape), "weights": model.state_dict(), "progress": asdict(progress)}, partial)
    partial.replace(path)


def report(progress: Progress, training: float, validation: list[float]) -> None:
    line = f"{progress.seconds / 60:.1f} min, {progress.pieces / 1e6:.1f}M pieces, loss {training:.4f}"
    if validation:
        line += f", validation loss {sum(validation) / len(validation):.4f}"
    print(line, file=sys.stderr, flush=True)


if __name__ == "__main__":
    main()

"""The Muon optimiser (Jordan et al., 2024). PyTorch's own works in bfloat16, which most CPUs do very slowly."""

import torch
from torch import Tensor, nn

MOMENTUM = 0.95
NEWTON_SCHULZ_STEPS = 5


class Muon:
    """Momentum whose steps are made nearly orthogonal. Matrices of one shape are handled as one batch."""

    def __init__(self, matrices: list[nn.Parameter], weight_decay: float, precision: torch.dtype) -> None:
        self.precision = precision
        self.weight_decay = weight_decay
        shapes = sorted({matrix.shape for matrix in matrices})
        self.groups = [[matrix for matrix in matrices if matrix.shape == shape] for shape in shapes]
        self.momenta = [torch.zeros(len(group), *group[0].shape, device=group[0].device) for group in self.groups]

    @torch.no_grad()
    def step(self, learning_rate: float) -> None:
        for group, momentum in zip(self.groups, self.momenta, strict=True):
            gradients = torch.stack([matrix.grad for matrix in group if matrix.grad is not None])
            steps = orthogonalise(gradients.lerp(momentum.lerp_(gradients, 1 - MOMENTUM), MOMENTUM), self.precision)
            # This makes a step as large as AdamW's, so that one learning rate serves both.
            size = learning_rate * 0.2 * max(group[0].shape) ** 0.5
            for matrix, step in zip(group, steps, strict=True):
                matrix.mul_(1 - learning_rate * self.weight_decay).sub_(step, alpha=size)


def orthogonalise(matrices: Tensor, precision: torch.dtype) -> Tensor:
    if matrices.shape[1] > matrices.shape[2]:
        return orthogonalise(matrices.mT, precision).mT
    matrices = matrices / (matrices.square().sum(dim=(1, 2), keepdim=True).sqrt() + 1e-9)
    matrices = matrices.to(precision)
    for _ in range(NEWTON_SCHULZ_STEPS):
        gram = matrices @ matrices.mT
        matrices = 3.4445 * matrices + (2.0315 * gram @ gram - 4.775 * gram) @ matrices
    return matrices.float()

"""Graph cuts and least squares on the pixels of a mask. SciPy solves them on the CPU."""

import numpy as np
import torch
from torch import Tensor

from ..runtime import Runtime

SEAM = 0.02  # the least cost of a change of label
WORTH = 0.015  # of the cost so far: a label that cannot save more is not tried
UNITS = 200  # of flow in a unit of cost: capacities are integers


def neighbors(mask: Tensor) -> Tensor:
    """(2, M): the pairs of adjacent pixels of a boolean (H, W) mask, numbered row by row."""
    index = (mask.flatten().cumsum(0).view_as(mask) - 1).where(mask, -1)
    pairs = torch.cat([torch.stack([one[1:], one[:-1]]).flatten(1) for one in (index, index.T)], 1)
    return pairs[:, (pairs >= 0).all(0)]


def cheapest_labels(costs: Tensor, colors: Tensor, pairs: Tensor) -> Tensor:
    """(N,) for (K, N) costs, by one round of expansion moves (Boykov et al. 2001).

    A seam costs what the two labels' (K, C, N) colors differ by along it (Kwatra et al. 2003).
    """
    from scipy.sparse import csgraph, csr_array

    distances = torch.cdist(values := colors.permute(2, 0, 1), values).permute(1, 2, 0)
    own, apart, (p, q) = (one.cpu().numpy() for one in (costs, distances, pairs))
    count = own.shape[1]
    nodes, source, sink, order = np.arange(count), count, count + 1, own.sum(1).argsort()
    labels = np.full(count, order[0])

    def seam(one: np.ndarray, other: np.ndarray) -> np.ndarray:
        return apart[one, other, p] + apart[one, other, q] + SEAM * (one != other)

    for label in order[1:]:
        Runtime.current().check_cancelled()
        kept = own[labels, nodes]
        if (rise := own[label] - kept).clip(max=0).sum() > -WORTH * kept.clip(max=1).sum():
            continue
        now = seam(labels[p], labels[q])
        first, second = seam(label, labels[q]), seam(labels[p], label)
        rise = rise + np.bincount(p, first - now, count) - np.bincount(q, first, count)
        tails = np.concatenate([p, np.where(rise > 0, source, nodes)])
        heads = np.concatenate([q, np.where(rise > 0, nodes, sink)])
        room = UNITS * np.concatenate([(first + second - now).clip(0), abs(rise)])
        graph = csr_array((room.round().astype(np.int32), (tails, heads)), (count + 2,) * 2)
        left = graph - csgraph.maximum_flow(graph, source, sink).flow
        labels[csgraph.breadth_first_order((left > 0).T, sink)[0][1:]] = label
    return torch.from_numpy(labels).to(costs.device)


def least_squares(
    values: Tensor, anchors: Tensor, pairs: Tensor, slopes: Tensor, links: Tensor
) -> Tensor:
    """(C, N), near `values`, and with differences over `pairs` near the (C, M) `slopes`.

    `anchors` and `links` weigh those two wishes.
    """
    from scipy.sparse import csr_array, diags, linalg

    near, hold, wanted, tie = (x.cpu().double().numpy() for x in (values, anchors, slopes, links))
    places = np.tile(np.arange(len(tie)), 2), pairs.flatten().cpu().numpy()
    differ = csr_array((np.repeat([1.0, -1.0], len(tie)), places), (len(tie), len(hold)))
    system = differ.T @ diags(tie) @ differ + diags(hold)
    solver = linalg.splu(system.tocsc(), "MMD_AT_PLUS_A", options={"SymmetricMode": True})
    solved = solver.solve(differ.T @ (wanted * tie).T + (near * hold).T)
    return torch.from_numpy(solved.T).to(values)

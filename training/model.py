"""One member of the reader as PyTorch trains it. hearts_cli/answers/reader.py does the same sums without PyTorch."""

import torch
from torch import nn
from torch.nn import functional

from hearts_cli.answers.network import ZERO
from hearts_cli.answers.reader import WHOLE

MEANING, TRAITS, INNER = 64, 256, 128
# In training this share of the features, and of the traits, is hidden, so that no one of them is relied on.
HIDDEN = 0.2
# Few readings are awry.
AWRY_AT_FIRST = -3.0


class Member(nn.Module):
    def __init__(self, features, topic_of_label):
        super().__init__()
        self.topic_of_label = torch.tensor(topic_of_label)
        self.meanings = nn.EmbeddingBag(features, MEANING, mode="sum")
        nn.init.normal_(self.meanings.weight, std=0.1)
        self.runs = nn.Linear(3 * MEANING, TRAITS)
        self.whole = nn.Linear(MEANING, TRAITS)
        self.inner = nn.Linear(TRAITS, INNER)
        # A rare reading learns from the rest of its topic, and from all readings that are awry.
        widths = [len(topic_of_label), max(topic_of_label) + 1, len(topic_of_label), 1]
        self.fit, self.topic, self.awry, self.any_awry = (nn.Linear(TRAITS + INNER, width) for width in widths)
        nn.init.constant_(self.any_awry.bias, AWRY_AT_FIRST)

    def forward(self, rows, lengths):
        """`rows` is question by place by feature, and is padded with -1."""
        width = int(lengths.max())
        rows = rows[:, :width].long().flatten(0, 1)
        kept = (rows >= 0) & (torch.rand(rows.shape) >= HIDDEN * self.training)
        counts = kept.sum(1)
        meant = self.meanings(rows[kept], counts.cumsum(0) - counts).reshape(-1, width, MEANING)
        padded = functional.pad(meant, (0, 0, 1, 1))
        runs = self.runs(torch.cat([padded[:, :-2], padded[:, 1:-1], padded[:, 2:]], 2))
        beyond = torch.arange(width)[None, :, None] >= lengths[:, None, None]
        best = (runs - 1e4 * beyond).max(1).values
        traits = functional.dropout((best + self.whole(WHOLE * meant.sum(1))).relu(), HIDDEN, self.training)
        both = torch.cat([traits, functional.dropout(self.inner(traits).relu(), HIDDEN, self.training)], 1)
        return self.fit(both) + self.topic(both)[:, self.topic_of_label], self.awry(both) + self.any_awry(both)

    def tables(self):
        """In the order of reader.Member, each as (rows, width, scale) and its bytes."""
        fit = _rows(self.fit) + _rows(self.topic)[:, self.topic_of_label]
        layers = map(_rows, (self.runs, self.whole, self.inner))
        return [
            _in_bytes(each) for each in (self.meanings.weight, *layers, fit, _rows(self.awry) + _rows(self.any_awry))
        ]


def _rows(layer):
    return torch.cat([layer.weight.T, layer.bias[None]])


def _in_bytes(table):
    scale = float(table.detach().abs().max()) / (ZERO - 1)
    return [*table.shape, scale], bytes((table.detach() / scale + ZERO).round().byte().flatten().tolist())

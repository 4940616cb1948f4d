"""One member of the classifier as PyTorch trains it. The product does the same sums without PyTorch."""

import torch
from torch import nn
from torch.nn import functional

from hearts_cli.language.rulebook.classifier import WHOLE
from hearts_cli.language.rulebook.network import ZERO

MEANING, TRAITS, INNER = 64, 256, 128
# In training this share of the features, and of the traits, is hidden, so that no one of them is relied on.
HIDDEN = 0.2
# Few readings are turned about.
TURNED_AT_FIRST = -3.0


class Member(nn.Module):
    def __init__(self, features, topic_of_label):
        super().__init__()
        self.topic_of_label = torch.tensor(topic_of_label)
        self.meanings = nn.EmbeddingBag(features, MEANING, mode="sum")
        nn.init.normal_(self.meanings.weight, std=0.1)
        self.runs = nn.Linear(3 * MEANING, TRAITS)
        self.whole = nn.Linear(MEANING, TRAITS)
        self.inner = nn.Linear(TRAITS, INNER)
        # A rare reading learns from the rest of its topic, and from all readings that are turned about.
        widths = [len(topic_of_label), max(topic_of_label) + 1, len(topic_of_label), 1, 1]
        layers = (nn.Linear(TRAITS + INNER, width) for width in widths)
        self.fit, self.topic, self.turned, self.any_turned, self.strict = layers
        nn.init.constant_(self.any_turned.bias, TURNED_AT_FIRST)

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
        fit = self.fit(both) + self.topic(both)[:, self.topic_of_label]
        return fit, self.turned(both) + self.any_turned(both), self.strict(both)[:, 0]

    def tables(self):
        """In the order of classifier.Member, each as (rows, width, scale) and its bytes."""
        fit = _rows(self.fit) + _rows(self.topic)[:, self.topic_of_label]
        layers = map(_rows, (self.runs, self.whole, self.inner))
        sense = torch.cat([_rows(self.turned) + _rows(self.any_turned), _rows(self.strict)], 1)
        return [_in_bytes(each) for each in (self.meanings.weight, *layers, fit, sense)]


def _rows(layer):
    return torch.cat([layer.weight.T, layer.bias[None]])


def _in_bytes(table):
    scale = float(table.detach().abs().max()) / (ZERO - 1)
    return [*table.shape, scale], bytes((table.detach() / scale + ZERO).round().byte().flatten().tolist())

"""Fits the classifier to the labelled questions and rewrites its weights: python -m training.fit"""

import json
import os
import tempfile
from collections import Counter

import torch
from torch.nn import functional

from hearts_cli.language.rulebook.classifier import WEIGHTS
from training.examples import example, further, labelled
from training.model import Member

MEMBERS, EPOCHS, BATCH = 3, 40, 128
RATE, DECAY, SMOOTHING = 6e-3, 0.05, 0.02
# A feature of fewer questions than this is left out, and one place has this many at most.
FEWEST, MOST_IN_A_PLACE = 3, 14


def _tensors(examples, features, labels):
    index = {name: row for row, name in enumerate(features)}
    lengths = torch.tensor([len(each.places) for each in examples])
    rows = torch.full((len(examples), int(lengths.max()), MOST_IN_A_PLACE), -1, dtype=torch.int16)
    for number, each in enumerate(examples):
        known = [[index[name] for name in place if name in index] + [-1] * MOST_IN_A_PLACE for place in each.places]
        rows[number, : len(known)] = torch.tensor([place[:MOST_IN_A_PLACE] for place in known])
    wanted = torch.tensor([labels.index(each.label) for each in examples])
    senses = torch.tensor(
        [[-1.0 if so is None else float(so) for so in (each.turned, each.strict)] for each in examples]
    )
    return rows, lengths, wanted, senses


def _batches(lengths):
    """Questions of about one length go together, which wastes least on padding."""
    order = torch.cat([part[lengths[part].argsort()] for part in torch.randperm(len(lengths)).split(16 * BATCH)])
    batches = order.split(BATCH)
    return [batches[each] for each in torch.randperm(len(batches))]


def _fitted(examples, features, labels, seed):
    torch.set_num_threads(1)
    torch.manual_seed(seed)
    rows, lengths, wanted, senses = _tensors(examples, features, labels)
    topics = [label.partition(".")[0] for label in labels]
    member = Member(len(features), [sorted(set(topics)).index(topic) for topic in topics])
    optimiser = torch.optim.AdamW(member.parameters(), weight_decay=DECAY, fused=True)
    steps = EPOCHS * len(_batches(lengths))
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, RATE, total_steps=steps, pct_start=0.1)
    for batch in (batch for _ in range(EPOCHS) for batch in _batches(lengths)):
        fit, turned, strict = member(rows[batch], lengths[batch])
        sense, due = torch.stack([turned.gather(1, wanted[batch, None])[:, 0], strict], 1), senses[batch]
        loss = functional.cross_entropy(fit, wanted[batch], label_smoothing=SMOOTHING)
        loss += 2 * functional.binary_cross_entropy_with_logits(sense, due.clamp(min=0), weight=(due >= 0).float())
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
    return member.tables()


def main():
    lines = labelled()
    examples = [example(line) for line in (*lines, *further(lines))]
    counts = Counter(name for each in examples for name in {name for place in each.places for name in place})
    features = sorted(name for name, count in counts.items() if count >= FEWEST)
    labels = sorted({each.label for each in examples})
    members = [_fitted(examples, features, labels, seed) for seed in range(MEMBERS)]
    header = {"features": features, "labels": labels, "members": [[shape for shape, _ in each] for each in members]}
    with open(WEIGHTS, "wb") as file:
        file.write(json.dumps(header).encode() + b"\n")
        file.writelines(weights for each in members for _, weights in each)
    print(f"Fitted {len(labels)} readings and {len(features):,} features to {len(examples):,} questions.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["HEARTS_HOME"] = folder
        main()

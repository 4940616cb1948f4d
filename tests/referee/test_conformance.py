"""Hands played by other programs and people, through the real command."""

import gzip
import json

import pytest
import tomli_w

SOURCES = {
    "openspiel": 500,
    "openspiel-omnibus": 500,
    "turbo-hearts": 1000,
    "t-games-spot": 300,
    "t-games-five": 300,
    "t-games-three": 300,
    "monash": 1561,
    "nwnorris": 94,
}


@pytest.mark.parametrize("source", SOURCES)
def test_every_legal_set_seat_and_score_agrees(hearts, shared, tmp_path, source):
    records = [
        json.loads(line)
        for line in gzip.decompress((shared / f"conformance/{source}.jsonl.gz").read_bytes()).splitlines()
    ]
    players = [f"P{seat}" for seat in range(records[0]["players"])]
    hands = [
        {"leader": players[each["leader"]], "plays": each["plays"], "charged": each["charged"]} for each in records
    ]
    (tmp_path / "hands.toml").write_text(tomli_w.dumps({"format": 1, "players": players, "hand": hands}))
    settings = [f"--set={key}={value}" for key, value in records[0]["set"].items()]

    refereed = hearts.json("referee hands.toml --rules", records[0]["rules"], *settings)["hands"]

    assert len(refereed) == SOURCES[source]
    for record, hand in zip(records, refereed, strict=True):
        assert hand["faults"] == []
        assert list(hand["scores"].values()) == record["scores"]
        assert [play["player"] for play in hand["plays"]] == [players[seat] for seat in record["seats"]]
        if "legal" in record:
            assert [set(play["legal"]) for play in hand["plays"]] == [set(cards.split()) for cards in record["legal"]]

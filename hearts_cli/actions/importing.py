"""Bringing a file's games into the library: all of them or none, none twice, and nothing that was done here lost."""

import json
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from difflib import SequenceMatcher
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from hearts_cli.actions.rename import renamed
from hearts_cli.errors import HeartsError
from hearts_cli.game.replay import Game, replay
from hearts_cli.game.session import Session, new_id
from hearts_cli.rules.record import Rules, differences
from hearts_cli.sheets.imported import Known, read_record, recognised, record_key, record_path
from hearts_cli.sheets.judging import Found, Slip, at_full_length
from hearts_cli.sheets.versions import Version, respelling, version
from hearts_cli.storage.batch import Batch
from hearts_cli.storage.copies import sound_games
from hearts_cli.storage.disk import locked
from hearts_cli.storage.library import has_current


class Fate(Enum):
    NEW = auto()
    SAME = auto()
    BEHIND = auto()  # the file has an older version of the game
    UPDATED = auto()
    CLASH = auto()  # the game has changed both here and in the file


class Arrival(NamedTuple):
    """`game` is what the library will hold, or in a clash the file's version; `came` is what the record will say.

    `slips` are those that stand in the way: a hand that was forced before needs no forcing again.
    """

    found: Found
    fate: Fate
    game: Game
    came: Version
    slips: tuple[Slip, ...]
    known: Known | None = None
    path: Path | None = None

    def faulty(self, force: bool) -> bool:
        return not all(force and slip.forcible for slip in self.slips)


def refused(arrivals: Sequence[Arrival], force: bool) -> bool:
    return any(each.fate is Fate.CLASH or each.faulty(force) for each in arrivals)


def import_games(
    games: Sequence[Found], source: str, rules: Rules | None, *, force: bool, dry_run: bool
) -> list[Arrival]:
    """`source` is the file's name. With no `rules` given, a game that is updated from a sheet keeps its own."""
    given = differences(rules) if rules else {}
    versions = [(each, version(each.game, source)) for each in games]
    versions = [(each, new if each.exact else new._replace(rules=given)) for each, new in versions]
    with nullcontext() if dry_run else locked():
        arrivals = [
            _again(found, new, known, bool(rules)) if known else Arrival(found, Fate.NEW, found.game, new, found.slips)
            for (found, new), known in zip(versions, recognised(versions, sound_games([])), strict=True)
        ]
        return arrivals if dry_run or refused(arrivals, force) else _written(arrivals, source)


def _written(arrivals: Sequence[Arrival], source: str) -> list[Arrival]:
    batch, record, written = Batch("the import"), read_record(), []
    for each in arrivals:
        session, path, data = each.game.session, each.path, each.found.data
        if each.fate is Fate.NEW:
            session = session if each.found.exact else session._replace(id=new_id())
            path = batch.create(session._replace(name=session.name or source) if data else session, data)
        elif each.known and each.fate is Fate.UPDATED:
            batch.save(each.known.stored, session)
        if path and each.fate is not Fate.BEHIND:
            record[record_key(path, session)] = each.came._asdict()
        written.append(each._replace(path=path))
    if any(each.fate in (Fate.NEW, Fate.UPDATED) for each in written):
        batch.put(record_path(), json.dumps(record).encode())
        if not has_current():
            batch.make_current(written[-1].path)
        batch.commit()
    return written


def _again(found: Found, new: Version, known: Known, rules_given: bool) -> Arrival:
    """Compares the game as it `came`, as it is `here` and as it is `there` in the file, all under its old names."""
    ours, came = known.stored.game, known.came or _as_if_imported(new, known.now, found.exact)
    our_names, old_names = dict(zip(came.names, known.now.names, strict=False)), respelling(came.names, new.names)
    here = known.now.spelt({name: old for old, name in our_names.items()})
    # A game that ran past its end was given its length as a rule, which is no change of ours.
    if "hands" not in came.rules and ours.session.rules.hands == ours.session.last_hand:
        here = here._replace(rules={key: each for key, each in here.rules.items() if key != "hands"})
    # What the file does not say stays as it came.
    rules = new.rules if found.exact or rules_given else came.rules
    new = new._replace(date=new.date or came.date, tags=new.tags or came.tags, rules=rules)
    there = new.spelt(old_names)
    same_rules, same_play = rules in (came.rules, here.rules), there.play in (came.play, here.play)
    first, kept, hands = found.game.session.played + 1, came.hands + here.hands, there.hands
    slips = [
        slip
        for slip in found.slips
        if not (slip.forcible and same_rules and (same_play or (slip.hand and hands[slip.hand - first] in kept)))
    ]
    clash = Arrival(found, Fate.CLASH, found.game, came, tuple(slips), known, known.stored.path)

    if not same_play and same_rules and (there.digest in came.earlier or there.starts(here) or there.starts(came)):
        return clash._replace(fate=Fate.BEHIND, game=ours, slips=())
    sides: list[tuple[object, object, object]] = [
        (came.date, here.date, there.date),
        (came.rules, here.rules, there.rules),
    ]
    sides += [(old, our_names.get(old, old), name) for name, old in old_names.items()]
    # A file with fewer hands and others wrong is more likely an old copy than a corrected one.
    shrunk = len(there.play) < len(here.play) and any(step not in here.play for step in there.play)
    untouched = known.came is not None and here.play == came.play and not shrunk
    if any(a != b != c != a for a, b, c in sides) or not (same_play or untouched or here.starts(there)):
        return clash
    try:
        session, theirs = _under_one_spelling(ours.session, found.game.session, old_names, our_names)
    except HeartsError:
        return clash
    if not same_play or (there.play == here.play and not same_rules):
        session = _with_play(replay(session), replay(theirs), keep_cards=same_rules)
        session = session._replace(rules=replace(session.rules, hands=here.rules.get("hands", 0)))
        came = came._replace(names=there.names)
    game = replay(_with_details(session, theirs, came, there))
    game = game if found.game.unscored or same_play else replay(at_full_length(game))
    late = (
        Slip(p.hand, None, p.error.kind, f"Under this game's rules here: {p.message}", False) for p in game.problems
    )
    earlier = [*came.earlier, came.digest] if there.play != came.play else came.earlier
    # Names are recorded in the order of our seats, whatever the order of the file's columns.
    names = came.spelt({old: name for name, old in old_names.items()}).names
    fate = Fate.SAME if game.session == ours.session else Fate.UPDATED
    return clash._replace(
        fate=fate, game=game, came=new._replace(names=names, earlier=earlier), slips=(*clash.slips, *late)
    )


def _as_if_imported(new: Version, now: Version, exact: bool) -> Version:
    """To a game that was kept here, a file may only add: hands, a date, or what the options for a sheet say."""
    came = now.spelt({old: name for name, old in respelling(now.names, new.names).items()})
    return came._replace(date=now.date and new.date, tags=[], rules=new.rules if exact else now.rules)


def _under_one_spelling(
    ours: Session, theirs: Session, old_names: Mapping[str, str], our_names: Mapping[str, str]
) -> tuple[Session, Session]:
    """Each name as whichever side changed it. `old_names` leads from the file's names, and `our_names` on to ours."""
    for name, old in old_names.items():
        if name != old == our_names.get(old):
            ours = renamed(ours, old, name)
        elif our_names.get(old, name) != name:
            theirs = renamed(theirs, name, our_names[old])
    return ours, theirs


def _with_play(ours: Game, theirs: Game, *, keep_cards: bool) -> Session:
    """The file's hands. One that scores as ours does keeps the cards that it has here, and any keeps its note."""
    given, hands = theirs.session, list(theirs.session.hands)
    old, new = ([(row.round.roster, row.verdict.scores) for row in game.rows] for game in (ours, theirs))
    # Hands are paired by their scores, as one may have been put in above the others.
    for change, start, stop, first, last in SequenceMatcher(None, old, new).get_opcodes():
        for row, count in zip(ours.rows[start:stop], range(first, last), strict=False):
            same = change == "equal" and keep_cards and not row.hand.forced
            hands[count] = (row.hand if same else hands[count])._replace(note=row.hand.note or hands[count].note)
    return ours.session._replace(
        players=given.players,
        dealer=given.dealer or ours.session.dealer,
        totals=given.totals,
        played=given.played,
        charged=given.charged,
        hands=tuple(hands),
        changes=given.changes,
    )


def _with_details(ours: Session, theirs: Session, came: Version, there: Version) -> Session:
    """With the rules, the date and the tags that the file has changed."""
    if there.rules != came.rules:
        ours = ours._replace(rules=theirs.rules, ruleset=theirs.ruleset)
    if there.date != came.date:
        ours = ours._replace(date=theirs.date)
    tags = [tag for tag in ours.tags if tag in there.tags or tag not in came.tags]
    return ours._replace(tags=tuple(dict.fromkeys([*tags, *(tag for tag in there.tags if tag not in came.tags)])))

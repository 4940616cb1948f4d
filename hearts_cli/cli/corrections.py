"""Commands that put a game right: undo, redo, delete, adjust, rename, verify."""

from typing import Annotated

from typer import Argument, Option

from hearts_cli.actions import events
from hearts_cli.actions import rename as renaming
from hearts_cli.actions.change import Changed
from hearts_cli.actions.editing import delete_hand
from hearts_cli.actions.undoing import undo_or_redo
from hearts_cli.cli.changes import DROPPED_COMMENTS, changed_reply, downstream
from hearts_cli.cli.options import GameName
from hearts_cli.cli.views import Reply
from hearts_cli.errors import MAX_FILE, Unreadable, Usage, quoted
from hearts_cli.numbers import as_number, hand_named
from hearts_cli.prose import counted
from hearts_cli.storage.files import examine
from hearts_cli.storage.library import find_game
from hearts_cli.textfile import read_bytes
from hearts_cli.words.game import event_sentence, unscored_sentence


def _travelled(game: str | None, *, back: bool) -> Reply:
    label, path, before, after = undo_or_redo(game, back=back)
    said = f"Undid {label}. hearts redo puts it back." if back else f"Redid {label}."
    if path is None:
        return Reply({"step": label}, [said])
    if after is None:
        return Reply({"step": label}, [said, "The file now needs mending. See hearts verify."])
    return changed_reply(
        Changed(path, before or after, after), [said, *downstream(before or after, after)], {"step": label}
    )


def undo(game: GameName = None) -> Reply:
    """Take back the last change, whatever it was.

    An import, a renaming in every game or a removal is taken back whole. With --game, it is that game's last change.

    $ hearts undo
    """
    return _travelled(game, back=True)


def redo(game: GameName = None) -> Reply:
    """Put back what undo took away.

    $ hearts redo
    """
    return _travelled(game, back=False)


def delete(
    number: Annotated[str, Argument(metavar="N", help="The hand's number, or last.")], game: GameName = None
) -> Reply:
    """Remove a hand. Later hands move up.

    $ hearts delete last
    """
    changed, deleted = delete_hand(game, hand_named(number))
    return changed_reply(
        changed, [f"Deleted hand {deleted}.", *downstream(changed.before, changed.after)], {"deleted": deleted}
    )


def adjust(
    player: Annotated[str, Argument(metavar="PLAYER", help="Whose total changes.")],
    points: Annotated[str, Argument(metavar="POINTS", help="The points to add; negative to take off.")],
    note: Annotated[str, Option("--note", metavar="TEXT", help="Why.")] = "",
    game: GameName = None,
) -> Reply:
    """Add points to a total, or take some off.

    An adjustment is no hand and triggers no reset, but it can end the game.

    $ hearts adjust Dan -5
    """
    number = as_number(points)
    if not number:
        raise Unreadable(f"{quoted(points)} is no adjustment. Give the points to add, as in hearts adjust Dan -5.")
    changed, event = events.adjust(game, player, number, note)
    return changed_reply(changed, [event_sentence(event), *downstream(changed.before, changed.after)])


def rename(
    old: Annotated[str, Argument(metavar="PLAYER", help="The name as it is.")],
    new: Annotated[str, Argument(metavar="NEW", help="The name as it should be.")],
    everywhere: Annotated[
        bool, Option("--all", help="In every game: merges a misspelt name into the right one.")
    ] = False,
    game: GameName = None,
) -> Reply:
    """Change a player's name.

    $ hearts rename Dan Daniel
    $ hearts rename Ann Anne --all
    """
    if not everywhere:
        changed, was = renaming.rename(game, old, new)
        return changed_reply(changed, [f"{was} is now {new.strip()}."])
    if game:
        raise Usage("--all renames in every game, so leave out --game.")
    done, skipped = renaming.rename_everywhere(old, new)
    reasons = [f"Skipped {path.stem}: {error}" if path else f"Skipped: {error}" for path, error in skipped]
    view = [f"{old} is now {new.strip()} in {counted(len(done), 'game')}."]
    view += [f"{each.path.stem}: {DROPPED_COMMENTS}" for each in done if each.dropped_comments]
    return Reply({"games": [each.path.stem for each in done], "skipped": reasons}, view, bool(done), reasons)


def verify(
    name: Annotated[
        str | None, Argument(metavar="GAME", help="A game's name or path; by default the current game.")
    ] = None,
    game: GameName = None,
) -> Reply:
    """List every problem in a game's file, after you have edited it.

    $ hearts verify
    """
    path = find_game(name or game)
    found, problems = examine(read_bytes(path, MAX_FILE))
    listing = [{"hand": each.hand, "kind": each.error.kind, "message": each.message} for each in problems]
    data = {"path": str(path), "ok": not problems, "problems": listing}
    if found and not problems:
        forced = sum(hand.forced for hand in found.session.hands)
        view = [f"{path} is sound: {counted(len(found.session.hands), 'hand')}{f', {forced} forced' * bool(forced)}."]
        return Reply(data, view + [unscored_sentence(found) for _ in found.unscored[:1]])
    view = [
        f"{path} has {counted(len(problems), 'problem')}:",
        *(f"  {line}" for each in problems for line in str(each).split("\n")),
    ]
    view.append("Mend them in a text editor, or a hand with hearts edit N or hearts delete N.")
    return Reply({**data, "error": {"kind": problems[0].error.kind, "message": "\n".join(view)}}, view, ok=False)

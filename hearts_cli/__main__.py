"""The `hearts` command."""

import gc
import sys


def main() -> int:
    # TAB is answered before Typer and Rich are imported.
    if sys.argv[1:2] == ["__complete"]:
        from hearts_cli.cli.tab import print_candidates

        return print_candidates(sys.argv[2:])
    # Imports and a replay make many small objects and almost no cycles, so frequent collection is wasted.
    gc.set_threshold(200_000)
    from hearts_cli.cli.app import start

    status = start(sys.argv[1:])
    gc.freeze()  # Spares the collection that Python would run on its way out.
    return status


if __name__ == "__main__":
    sys.exit(main())

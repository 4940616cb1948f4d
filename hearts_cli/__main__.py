"""The `hearts` command."""

import sys


def main() -> int:
    # TAB is answered before Typer and Rich are imported.
    if sys.argv[1:2] == ["__complete"]:
        from hearts_cli.cli.tab import print_candidates

        return print_candidates(sys.argv[2:])
    from hearts_cli.cli.app import start

    return start(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())

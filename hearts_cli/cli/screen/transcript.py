"""The conversation as it stands on the table screen: all that was said, and the part of it that is in view."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from hearts_cli.cli.screen.drawing import Strip, centred, padded, wrapped
from hearts_cli.cli.views import Line, Styled, dim

Said = Callable[[int], list[Strip]]  # some lines, wrapped to any width


def _said(lines: Sequence[Line]) -> Said:
    return lru_cache(1)(partial(wrapped, lines))


class Transcript:
    def __init__(self) -> None:
        self._earlier: list[Said] = []
        self._latest: list[Said] = []  # from the last answer on
        self._menu = _said(())
        self._top: int | None = None  # the first row in view, once someone has scrolled
        self._shown = range(0)

    def say(self, lines: list[Line], errors: bool) -> None:
        self._latest.append(
            _said([Styled(each, "red") if errors and isinstance(each, str) else each for each in lines])
        )

    def ask(self, menu: Sequence[Line]) -> None:
        self._menu, self._top = _said(menu), None

    def answered(self, prompt: str, answer: str) -> None:
        self.fold()
        self._latest.append(_said([dim(line) for line in f"{prompt}{answer}".splitlines()]))

    def fold(self) -> None:
        """Gives back the room that a long reply or scrolling took."""
        self._earlier, self._latest, self._top = [*self._earlier, *self._latest], [], None

    def scroll(self, pages: int) -> None:
        self._top = (self._shown.start if self._top is None else self._top) + pages * max(1, len(self._shown) - 1)

    def strips(self, width: int, usual: int, most: int, screen: int) -> list[Strip]:
        """A rule and the lines under it: `usual` rows, or up to `most` for a long reply. A menu may fill the screen."""
        earlier, latest = ([strip for said in part for strip in said(width)] for part in (self._earlier, self._latest))
        menu = self._menu(width)
        lines = [*earlier, *latest, *menu]
        wanted = len(latest) + len(menu) if self._top is None else len(lines)
        rows = max(0, min(screen - 1, max(usual - 1, min(most - 1, wanted), len(menu))))
        last = max(0, len(lines) - rows)
        if self._top is not None:
            top = self._top = max(0, min(last, self._top))
        else:
            top = last if menu else min(last, len(earlier))
        self._shown = range(top, top + rows)
        keys = {
            "PgUp: earlier": top > 0,
            f"PgDn: {last - top} more": top < last,
            "Esc: the whole board": rows > usual + 2,
        }
        label = " · ".join(key for key, useful in keys.items() if useful and not menu)
        rule = centred(((f" {label} " if 0 < len(label) < width - 2 else "", "dim"),), width, "─", "dim")
        return [rule, *padded([], rows - len(lines)), *lines[top : top + rows]]

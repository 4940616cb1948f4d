"""What taking every penalty card does. Nothing outside this file tells one mode from another by name."""

from enum import StrEnum


class Way(StrEnum):
    """How a moon is paid."""

    ADD = "add"
    SUBTRACT = "subtract"


class Moon(StrEnum):
    ADD = "add"
    SUBTRACT = "subtract"
    CHOOSE = "choose"
    ADD_UNLESS_LOSE = "add_unless_lose"
    ADD_UNLESS_END = "add_unless_end"
    WIN = "win"
    OFF = "off"

    @property
    def counts(self) -> bool:
        """Whether there is such a thing as a moon."""
        return self is not Moon.OFF

    @property
    def wins(self) -> bool:
        """Whether a moon wins the game outright, and scores nothing."""
        return self is Moon.WIN

    @property
    def chosen(self) -> bool:
        """Whether the shooter picks the way."""
        return self is Moon.CHOOSE

    @property
    def ways(self) -> tuple[Way, ...]:
        """The ways in which a moon may be paid."""
        if self in (Moon.WIN, Moon.OFF):
            return ()
        return (Way(self),) if self in (Moon.ADD, Moon.SUBTRACT) else tuple(Way)

    def way(self, *, adding_ends: bool, adding_loses: bool) -> Way | None:
        """The way that the rule itself settles on, given what adding would do to the game."""
        if self.chosen or not self.ways:
            return None
        turned = {Moon.ADD_UNLESS_LOSE: adding_loses, Moon.ADD_UNLESS_END: adding_ends}.get(self)
        return Way.SUBTRACT if turned else self.ways[0]

    @property
    def why_subtracted(self) -> str:
        """What adding would have done, where that is what turns a moon round."""
        return {Moon.ADD_UNLESS_LOSE: "lost the game", Moon.ADD_UNLESS_END: "ended the game"}.get(self, "")

    def effect(self, worth: int, others: str) -> str:
        """The end of a sentence that starts 'Taking every penalty card'."""
        unless = f"shoots the moon: it adds {worth} to {others}, unless that would end the game"
        return {
            Moon.ADD: f"shoots the moon: it scores 0 and adds {worth} to {others}.",
            Moon.SUBTRACT: f"shoots the moon: it takes {worth} off the shooter's score.",
            Moon.CHOOSE: f"shoots the moon: the shooter chooses to add {worth} to {others} or take {worth} off.",
            Moon.ADD_UNLESS_LOSE: f"{unless} with someone else winning; then the shooter takes {worth} off.",
            Moon.ADD_UNLESS_END: f"{unless}; then the shooter takes {worth} off.",
            Moon.WIN: "shoots the moon and wins the game at once, whatever the totals.",
            Moon.OFF: "is no moon here: the points simply count.",
        }[self]

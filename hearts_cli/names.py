"""Players' names: which are allowed, and finding one from what was typed."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from hearts_cli.errors import MAX_NAME, OverLimit, Unreadable, quoted, suggestion
from hearts_cli.prose import listed, printable

_NUMBER = re.compile(r"[+−-]?(\d+\.?\d*|\.\d+)")


def fold(name: str) -> str:
    """The form in which two spellings of one name are equal."""
    return unicodedata.normalize("NFC", " ".join(name.split()).casefold())


@lru_cache(maxsize=256)
def valid_name(text: str) -> str:
    name = unicodedata.normalize("NFC", text.strip(" "))
    if len(name) > MAX_NAME:
        raise OverLimit(f"A name may have {MAX_NAME} characters at most. Shorten {quoted(name)}.")
    if printable(name) != name:
        why = "it has a control character"
    elif not any(unicodedata.category(letter)[0] not in "CZ" for letter in name):
        why = "it is empty"
    elif _NUMBER.fullmatch(name):
        why = "a number would be taken for a score"
    elif "=" in name:
        why = "= separates a name from its score"
    elif name.startswith("-"):
        why = "a leading - would be taken for an option"
    else:
        return name
    raise Unreadable(f"{quoted(printable(name))} cannot be a name: {why}. Choose another.")


def valid_names(texts: Sequence[str]) -> tuple[str, ...]:
    names = tuple(valid_name(text) for text in texts)
    seen: set[str] = set()
    for name in names:
        if fold(name) in seen:
            raise Unreadable(f"Two players are called {name}. Add an initial to tell them apart.")
        seen.add(fold(name))
    return names


def name_list(words: Sequence[str]) -> tuple[str, ...]:
    """Names as people list them: Ann Bob "Old Joe", or Ann, Old Joe and Cat. Several words may each be a name."""
    if len(words) == 1:
        text, words = words[0], words[0].split()
        commas = "," in text
    else:
        text, commas = " ".join(words), any(word.endswith(",") for word in words)
    joiners = [word for word in words[1:-1] if word.lower() in ("and", "&")]
    if commas or len(joiners) > 1:
        # An & before the last name joins the list; several join couples, who may play as one.
        words = re.split(r",|\sand\s|\s&\s" if text.count("&") == 1 else r",|\sand\s", text, flags=re.IGNORECASE)
        return tuple(name.strip() for name in words if name.strip())
    return tuple(word for word in words if word not in joiners)


def name_meant(text: str, names: Sequence[str], *, prefix: bool = True) -> str | None:
    """An exact name in any case, else a unique prefix; None if nobody fits. Files must spell names in full."""
    if text in names:
        return text
    wanted = fold(text)
    found = [name for name in names if fold(name) == wanted]
    if not found and prefix and wanted:
        found = [name for name in names if fold(name).startswith(wanted)]
    if len(found) == 1:
        return found[0]
    if found:
        raise Unreadable(f"{quoted(text)} could be {listed(found, 'or')}. Type more of the name.")
    return None


def find_name(text: str, names: Sequence[str], *, prefix: bool = True) -> str:
    if (name := name_meant(text, names, prefix=prefix)) is not None:
        return name
    raise Unreadable(f"Nobody here is called {quoted(text)}.{suggestion(text, names)} The table is {listed(names)}.")


def find_names(text: str, names: Sequence[str]) -> tuple[str, ...]:
    """One of the names, or a list of them."""
    if whole := name_meant(text, names):
        return (whole,)
    return tuple(find_name(each, names) for each in name_list([text]))

"""A line that may be half typed, split into words. shlex refuses an open quote, and O'Neil with it."""


def split_line(line: str, *, shell: bool = False) -> tuple[list[str], int, str]:
    """The words, where the last one starts, and any quote left open. After a space the last word is empty.

    Outside a shell, an apostrophe inside a word is a letter, and a backslash escapes only spaces and quotes.
    """
    words, start, quote = [""], 0, ""
    letters = iter(enumerate(line))
    for index, letter in letters:
        following = line[index + 1 : index + 2]
        if letter == "\\" and quote != "'" and following and (following in " '\"" or (shell and not quote)):
            words[-1] += next(letters)[1]
        elif letter == quote and (shell or letter == '"' or not following.isalpha()):
            quote = ""
        elif not quote and (letter == '"' or (letter == "'" and (shell or index == start or line[index - 1] == "="))):
            quote = letter
        elif letter.isspace() and not quote:
            if index > start:
                words.append("")
            start = index + 1
        else:
            words[-1] += letter
    return words, start, quote


def whole_words(line: str) -> list[str]:
    """The words of a finished line."""
    return split_line(line.strip())[0] if line.strip() else []

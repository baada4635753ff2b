"""Small phrases that messages share."""

from collections.abc import Iterable

MAX_LISTED = 12
LONGEST_QUOTE = 60


def quoted(value: object) -> str:
    text = str(value).replace("\n", " ")
    return f'"{text}"' if len(text) <= LONGEST_QUOTE else f'"{text[:LONGEST_QUOTE]}..."'


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(values: Iterable[object], last: str = "and", *, most: int = MAX_LISTED) -> str:
    """Join as a sentence does: "a, b and c". A long list is cut short."""
    words = [str(value) for value in values]
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1} more"]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def closest(word: str, choices: Iterable[str]) -> str | None:
    """Return the choice that `word` is most likely a slip for."""
    import difflib

    folded = {choice.casefold(): choice for choice in choices}
    matches = difflib.get_close_matches(word[:200].casefold(), folded, n=1, cutoff=0.7)
    # Two swapped letters in a short word are too much for difflib.
    matches += [choice for choice in folded if sorted(choice) == sorted(word.casefold())]
    return folded[matches[0]] if matches else None


def suggest(word: str, choices: Iterable[str], otherwise: str = "") -> str:
    """Return a remedy for an unknown name: "did you mean", or else what there is to choose."""
    names = list(dict.fromkeys(choices))
    if match := closest(word, names):
        return f"did you mean {quoted(match)}?"
    return f"choose from {listed(names, 'or')}" if names and not otherwise else otherwise

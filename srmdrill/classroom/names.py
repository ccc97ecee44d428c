"""How closely a typed name, email address or login resembles each student's name."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import permutations
from typing import Literal, TypeAlias

_Form: TypeAlias = Literal["whole", "joined", "start", "slip"]

# Letters that Unicode does not split into a base and an accent, and signs inside a word.
_PLAIN = str.maketrans("łøđı", "lodi", "'’")
_MOST_WORDS, _MOST_LETTERS = 6, 24  # of a name and of a word, beyond which nothing is compared


def name_words(name: str) -> list[str]:
    """In lowercase, without accents."""
    letters = unicodedata.normalize("NFKD", name.casefold()).translate(_PLAIN)
    return re.findall(r"[^\s!-/:-@\[-`{-~]+", re.sub("[\u0300-\u036f]", "", letters))


def name_key(name: str) -> str:
    """The same for "Lee, Zoë" and "zoe lee"."""
    return " ".join(sorted(name_words(name)))


class NameIndex:
    def __init__(self, names: Mapping[str, str]) -> None:
        # For each form of a word: the IDs of those who have it, and whether in their surname.
        self._holders: dict[tuple[_Form, str], dict[str, bool]] = defaultdict(dict)
        for own, name in names.items():
            for form, text, in_surname in _forms(name):
                holders = self._holders[form, text]
                holders[own] = in_surname or holders.get(own, False)

    def holding(self, text: str) -> list[str]:
        """The IDs of those whose names hold every word of a text with two or more."""
        holders = [self._having("whole", word) for word in set(name_words(text))]
        if len(holders) < 2:
            return []
        return [own for own in min(holders, key=len) if all(own in each for each in holders)]

    def closest(self, text: str) -> list[str]:
        """The IDs of those whom the most words fit. A surname, and then spelling, break a tie."""
        is_handle = "@" in text or re.fullmatch(r"\S*\d\S*", text) is not None
        words = name_words(text.partition("@")[0])
        if is_handle:  # its stray letters, as in s123 or stu123, are nobody's initials
            words = re.findall(r"[^\d ]{2,}", " ".join(words))
        words = [word[:_MOST_LETTERS] for word in words[:_MOST_WORDS]]
        fits: dict[str, list[tuple[bool, bool]]] = defaultdict(list)
        for word in words:
            whole = self._having("whole", word)
            near = dict(self._having("joined", word))
            if not is_handle:
                near |= self._having("start", word)
                for slip in _slips(word):
                    near |= self._having("slip", slip)
            for own, in_surname in {**near, **whole}.items():
                fits[own].append((in_surname, own in whole))

        def rank(found: list[tuple[bool, bool]]) -> tuple[int, bool, int]:
            # Where every word fits, "James" is as good a first name as it is a surname.
            has_surname = len(found) == len(words) or any(surname for surname, _ in found)
            return len(found), has_surname, sum(is_whole for _, is_whole in found)

        ranks = {own: rank(found) for own, found in fits.items()}
        best = max(ranks.values(), default=None)
        return [own for own in ranks if ranks[own] == best]

    def _having(self, form: _Form, text: str) -> Mapping[str, bool]:
        return self._holders.get((form, text), {})


def _forms(name: str) -> Iterator[tuple[_Form, str, bool]]:
    words = [word[:_MOST_LETTERS] for word in name_words(name)[:_MOST_WORDS]]
    surname = name_words(name.partition(",")[0]) if "," in name else words[-1:]
    for word in words:
        yield "whole", word, word in surname
        yield from (("start", word[:end], word in surname) for end in range(1, len(word)))
        if word in surname:
            yield from (("slip", slip, True) for slip in _slips(word))
    for one, other in permutations(words, 2):  # annlee, alee and leea
        for joined in (one + other, one[0] + other, one + other[0]):
            yield "joined", joined, one in surname or other in surname


def _slips(word: str) -> list[str]:
    """Two words that differ by one slip of the hand share one of these."""
    return [word[:at] + word[at + 1 :] for at in range(1, len(word) + 1)] if len(word) > 3 else []

"""Reading typed labels: one group of them, or a partition into groups.

The text is first turned into a sketch, in which each label is one private character, each bracket
is round, each group's name is a semicolon, and each linking word is a sign.
"""

import re
from collections import Counter
from collections.abc import Sequence

from srmdrill.document import listed
from srmdrill.errors import Unreadable
from srmdrill.numbers.typed import HEDGE, inside_brackets, quoted, split_outside_brackets, tidy

_FIRST = 0xF0000
_LABEL = "[\U000f0000-\U000ffffd]"
_SIGNS = {
    **dict.fromkeys(["+", "-", "∪", "with", "to", "into", "join", "joins"], "+"),
    **dict.fromkeys([";", "\n", "then", "finally", "cluster", "group", "step"], ";"),
    **dict.fromkeys(["|", "/", "\\", "vs", "versus"], "|"),
    **dict.fromkeys(["(", "[", "{", "<"], "("),
    **dict.fromkeys([")", "]", "}", ">"], ")"),
    **dict.fromkeys([" ", "'", '"', "merge", "clusters", "point", "points", "observation"], " "),
    **dict.fromkeys(["observations", "alone", "only", "together", "the", "is", "are"], " "),
    **dict.fromkeys(["statement", "statements", "predictor", "predictors", "variable"], " "),
    **dict.fromkeys(["variables", "both", "just", "true", "correct"], " "),
    "and": "&", "&": "&", ",": ",", "→": "→", "=": "=", ".": ";",
}  # fmt: skip
_NOUN = r"(?:cluster|group|step)"
_NAME = rf"""(?ix)
      \b(?:first|second|third|fourth|last)(?:\ {_NOUN})?\b\ ?[:=]?
    | \b{_NOUN}\ ?\#?\w+\ ?(?:[:=]|is\b|(?=[({{\[]))
    | (?<![-+&∪\w])(?<![-+&∪]\ )(?<!joins\ )(?<!with\ )\w+(?:_\{{\w+\}})?\ ?[:=]
"""
# Where no label is a number, a number can only count the groups or give a height.
_NUMBERING = rf"(?i)\b{_NOUN} ?#?\d+\b ?[-.)]?|(?<![\w(.])\(?\d+[.)](?!\d)|\b[ck]_?\d+ ?(?=[({{\[])"
_UNCLEAR = "It is not clear where a group ends. Use braces, as in {X, Y}, {Z}."
_NONE = r"(?i)(?:none|neither|nothing)(?: of (?:them|these|the above))?|[({\[] ?[)}\]]|∅"
_ALL = r"(?i)all(?: of)?(?: them| these| the above| three| four| five)?(?: (?:but|except) (.+))?"
_BETWEEN_BRACKETS = r"(?<=\))(?=[^)])|(?<=[^(])(?=\()"


def labels_in(text: str) -> tuple[str, ...]:
    """The labels that tidied text uses, where nothing else says what they are."""
    words = re.findall(r"\w+", re.sub(_NAME, ";", text))
    found = [word for word in words if word.lower() not in _SIGNS]
    # Capitals are run together in `AB, C`, but not where two words share a group: `{NY, CA}`.
    if all(word.isupper() and word.isalpha() for word in found) and not _groups(text, found):
        found = list("".join(found))
    return tuple(sorted(set(found), key=lambda label: (len(label), label)))


def _groups(text: str, words: list[str]) -> bool:
    try:
        return any(len(group) > 1 for group in read_partition(text, tuple(words), set()))
    except Unreadable:
        return False


def read_group(text: str, labels: tuple[str, ...], none_or_all: bool = False) -> list[int]:
    """Some of the labels. With `none_or_all`, also `none`, `{}`, `all` and `all but X`."""
    codes, _ = _lexicon(labels)
    if none_or_all and text.lower() not in codes:
        words = inside_brackets(text) or text
        if re.fullmatch(_NONE, words):
            return []
        if found := re.fullmatch(
            _ALL, "all" if (words.lower(), len(labels)) == ("both", 2) else words
        ):
            left_out = read_group(found[1], labels) if found[1] else []
            return [member for member in range(len(labels)) if member not in left_out]
    # Labels before an = are a second answer, unless they name a set, as in `C = {A, B}`.
    found = re.search(r"(?<!\S)(\w+) ?[:=] ?(?![ ({\[])", _phrases_coded(text, labels))
    if found and (found[1].lower() in codes or set(found[1]) <= set(labels)):
        raise Unreadable(f"It has two readings. Leave out {quoted(found[0].strip())}.")
    members = members_in(sketched(text, labels))
    _refuse_repeats(members, labels)
    return members


def read_partition(text: str, labels: tuple[str, ...], needed: set[int]) -> list[list[int]]:
    groups = _assigned(text, labels) or _numbered(text, labels, needed)
    if not groups:
        sketch = sketched(text, labels)
        groups = list(map(members_in, _lists(sketch, ", " in text) or _grouped(sketch)))
    # A spaced dash may link labels, as in `A - B, C`, or part groups, as in `A, B - C`.
    if " - " in text and read_partition(text.replace(" - ", "|"), labels, needed) != groups:
        raise Unreadable(_UNCLEAR)
    members = [member for group in groups for member in group]
    _refuse_repeats(members, labels)
    if missing := [labels[member] for member in sorted(needed.difference(members))]:
        raise Unreadable(f"It leaves out {listed(missing)}. Put every label in a group.")
    return groups


def _lists(sketch: str, spaced_commas: bool) -> list[str]:
    """The lists that `and` parts in `A, B and C, D`. In `A, B and C` it may only end one list."""
    pieces = sketch.split("&")
    if len(pieces) < 2 or not all(re.fullmatch(rf"{_LABEL}(?:,{_LABEL})*", p) for p in pieces):
        return []
    has_commas = ["," in piece for piece in pieces]
    if all("&" in piece for piece in sketch.split(",")):  # `A and B, C and D` is two pairs
        return []
    return pieces if all(has_commas) or not spaced_commas else []


def _grouped(sketch: str) -> list[str]:
    inner = inside_brackets(sketch)
    if inner is not None:
        divided = re.search(rf"[(;|]|{_LABEL}{{2}}.*,|,.*{_LABEL}{{2}}", inner)
        return _grouped(inner) if divided else [inner]
    if len(split_outside_brackets(sketch, "[;|]")) > 1:
        pieces = pieces_of(sketch, "[;|]")
        return [c for piece in pieces for c in (_grouped(piece) if "(" in piece else [piece])]
    if "(" in sketch:
        return pieces_of(sketch, f"[,& ]|{_BETWEEN_BRACKETS}")
    by_comma = pieces_of(sketch, ",")
    # "A, B and C" may be one, two or three groups, and "A, B, C" one or three.
    clear = "&" not in sketch or len(by_comma) == 1 or all("&" in piece for piece in by_comma)
    groups = by_comma if len(by_comma) > 1 else pieces_of(sketch, "&" if "&" in sketch else " ")
    if not clear or 1 < len(groups) == len(members_in(sketch)):
        raise Unreadable(_UNCLEAR)
    return groups


def _assigned(text: str, labels: tuple[str, ...]) -> list[list[int]]:
    """Groups from a number for each observation, as in `A: 1, B: 1, C: 2`."""
    pair = r"(?i)(\w+) ?[:=→] ?(?:cluster ?)?(\d+)(?:[,;\s]+|$)"
    if not re.search("[:=→]", text) or re.sub(pair, "", text):
        return []
    groups: dict[str, list[int]] = {}
    for label, number in re.findall(pair, text):
        groups.setdefault(number, []).extend(members_in(sketched(label, labels)))
    return list(groups.values())


def _numbered(text: str, labels: tuple[str, ...], needed: set[int]) -> list[list[int]]:
    """Groups from a number for each label in turn, as R and Python print them: `2, 2, 1`."""
    text = re.sub(r"^\[1\] |^(?:c|array)(?=\()", "", text)
    while inner := inside_brackets(text):
        text = inner
    if not re.fullmatch(r"\d+|\d\d?(?:(?:[,;] ?|\s)\d\d?)+", text):
        return []
    numbers = list(map(int, text if text.isdigit() else re.findall(r"\d+", text)))
    members = sorted(needed) if len(numbers) == len(needed) else range(len(labels))
    used = sorted(set(numbers))
    # Where labels are numbers too, only a repeat shows that these are not labels, and only
    # numbering with no gap shows that the repeat is no slip.
    could_be_labels = len(used) == len(numbers) or used[0] > 1 or used[-1] - used[0] >= len(used)
    if len(numbers) != len(members) or (could_be_labels and any(map(str.isdigit, labels))):
        return []
    return [[m for m, number in zip(members, numbers, strict=True) if number == n] for n in used]


def pieces_of(sketch: str, separator: str) -> list[str]:
    return [piece for piece in split_outside_brackets(sketch, separator) if members_in(piece)]


def members_in(sketch: str) -> list[int]:
    return [code - _FIRST for code in map(ord, sketch) if code >= _FIRST]


def _refuse_repeats(members: list[int], labels: Sequence[str]) -> None:
    if len(set(members)) < len(members):
        repeated = [labels[member] for member, times in Counter(members).items() if times > 1]
        raise Unreadable(f"It has {listed(repeated)} more than once.")


def sketched(text: str, labels: tuple[str, ...]) -> str:
    """The sketch, in which `members_in` finds the labels and `pieces_of` the groups."""
    codes, _ = _lexicon(labels)
    text = _phrases_coded(text, labels)
    for word in re.findall(rf"(?i)\b(?:{HEDGE})\b", text):
        if word.lower() not in codes and not set(word) <= set(labels):
            raise Unreadable(f"{quoted(word)} is not a label. Give one answer.")
    if re.search("[:=]|[a-zA-Z]{4}", text):
        text = re.sub(_NAME, ";", text)
    if re.search(r"\d", text) and not any(label[-1:].isdigit() for label in labels):
        text = re.sub(_NUMBERING, ";", text)
    sketch = "".join(
        codes.get(word) or codes.get(word.lower()) or _SIGNS.get(word.lower()) or _run(word, labels)
        for word in re.findall(r"(?s)\w+|.", text)
    )
    if not members_in(sketch):
        raise Unreadable(f"It names none of the labels, which are {listed(labels)}.")
    depth = 0
    for bracket in re.findall("[()]", sketch):
        depth += 1 if bracket == "(" else -1
        if depth < 0:
            break
    if depth:
        raise Unreadable("Its brackets do not pair up.")
    sketch = re.sub(r" *([+&|→=,;])[ +]*", r"\1", sketch).strip(" +")
    return re.sub("[,&]*;[,&;]*", ";", sketch).replace(",&", ",")


def _phrases_coded(text: str, labels: tuple[str, ...]) -> str:
    """Labels such as `Age:X1` go into the sketch first, before their signs can be read as signs."""
    text = re.sub(r"(?<=[^\W\d])_\{(\d+)\}", r"_\1", re.sub(_LABEL, "\ufffd", text))
    for phrase, code in _lexicon(labels)[1]:
        text = phrase.sub(code, text)
    return text


def _lexicon(labels: tuple[str, ...]) -> tuple[dict[str, str], list[tuple[re.Pattern[str], str]]]:
    """Each spelling's character in a sketch, and patterns for the labels that are no plain word."""
    exact = {tidy(label): chr(_FIRST + index) for index, label in enumerate(labels)}
    codes, phrases = {code: code for code in exact.values()}, []
    for label in sorted(filter(None, exact), key=len, reverse=True):
        codes[label.lower()] = codes[re.sub(r"(?<=\D)(?=\d+$)", "_", label.lower())] = exact[label]
        if not label.isalnum() or re.fullmatch(_NAME, label):
            words = re.findall(r"[^\W_]+|[^\s_]", re.sub(r"\^\((\d)\)", r"^\1", label)) or [label]
            pattern = "[ _]?".join(map(re.escape, words))
            spellings = rf"(?i)(?<!\w)(?:{re.escape(label)}|{pattern})(?!\w)"
            phrases.append((re.compile(spellings), exact[label]))
    return codes | exact, phrases


def _run(word: str, labels: tuple[str, ...]) -> str:
    """Labels written with nothing between them, which must split in just one way."""
    codes, _ = _lexicon(labels)
    lengths = set(map(len, codes)) - {0}
    splits: dict[int, list[str]] = {0: [""]}  # up to two ways to reach each position
    for end in range(1, len(word) + 1):
        ways = [
            way + code
            for size in lengths
            for way in splits.get(end - size, ())
            if (code := codes.get(piece := word[end - size : end]) or codes.get(piece.lower()))
        ]
        if ways:
            splits[end] = sorted(ways, key=lambda way: len(way) - len(set(way)))[:2]
    if len(word) not in splits:
        unknown = word[max(splits) :] if word.isupper() and word.isalpha() else word
        raise Unreadable(f"{quoted(unknown)} is not a label. The labels are {listed(labels)}.")
    best, *others = splits[len(word)]
    if any(len(set(other)) == len(other) for other in others):
        raise Unreadable(f"{quoted(word)} has two readings. Put commas between the labels.")
    return best

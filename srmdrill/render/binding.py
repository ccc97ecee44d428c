"""Joining Typst's PDFs into one, with their tags and bookmarks.

A large class has millions of tags, and a general PDF library would hold each one in memory. Typst
writes plain numbered objects, so each file is renumbered as it comes and then let go.
"""

import re
from array import array
from collections.abc import Iterable
from io import BytesIO
from itertools import pairwise

# The objects that the joined file adds, by number.
_CATALOG, _PAGES, _TAGS, _DOCUMENT, _BOOKMARKS = range(1, 6)
# A table header's ID, a reference or a page's key to its tags, and what delimits a string.
_TOKEN = re.compile(
    rb"(?=[\d()/\\])"  # most bytes start none of them, and this passes over those sooner
    rb"(?:(?<![a-zT])\(U(\d+x\d+y\d+)\)|(\d++) 0 R|(/StructParents? )(\d+)|\\.|[()])",
    re.DOTALL,
)


def bind(pdfs: Iterable[bytes]) -> bytes:
    """One PDF, in which each of these starts on a new sheet."""
    binder = _Binder()
    for pdf in pdfs:
        binder.add(pdf)
    return binder.finish()


class _Binder:
    def __init__(self) -> None:
        self.file = BytesIO()
        self.file.write(b"%PDF-1.7\n%\x80\x80\x80\x80\n")
        self.offsets = array("Q", [0] * (_BOOKMARKS + 1))
        self.pages: list[int] = []  # page trees and blank pages
        self.parts: list[int] = []
        self.bookmarks: list[tuple[int, bytes]] = []
        self.tag_owners: list[bytes] = []
        self.header_ids: list[bytes] = []
        self.page_count = self.tag_keys = 0
        self.catalog = self.roles = self.info = b""

    def add(self, pdf: bytes) -> None:
        heads, streams = self._renumbered(pdf)
        catalog = heads.pop(max(heads))
        tree = _target(b"/Pages", catalog)
        count = _target(b"/Count", heads[tree])
        if self.page_count % 2:
            size = _between(b"/MediaBox[", b"]", heads[_target(b"/Kids[", heads[tree])])
            self.pages.append(len(self.offsets))
            self.offsets.append(0)
            blank = b"<</Type/Page/Parent %d 0 R/Resources<<>>/MediaBox[%b]>>" % (_PAGES, size)
            self._write(self.pages[-1], blank)
            self.page_count += 1
        heads[tree] = b"<</Parent %d 0 R%b" % (_PAGES, heads[tree][2:])
        self.pages.append(tree)
        if b"/Outlines" in catalog:
            number = _target(b"/Outlines", catalog)
            title = b"/Title(Pages %d to %d)" % (self.page_count + 1, self.page_count + count)
            closed = heads.pop(number).replace(b"/Count ", b"/Count -")
            self.bookmarks.append((number, closed.replace(b"/Type/Outlines", title)[2:-2]))
        self.page_count += count
        self._adopt_tags(heads, _target(b"/StructTreeRoot", catalog))
        if not self.catalog:
            self.catalog = catalog
            self.info = b"/Info %d 0 R" % (_target(b"/Info", pdf[-300:]) + _BOOKMARKS)
        for number, head in heads.items():
            self._write(number, head + streams[number])

    def finish(self) -> bytes:
        marks = [number for number, _ in self.bookmarks]
        for place, (number, entries) in enumerate(self.bookmarks):
            links = _entry(b"/Prev", marks[place - 1 : place]) + _entry(
                b"/Next", marks[place + 1 :]
            )
            self._write(number, b"<<%b/Parent %d 0 R%b>>" % (entries, _BOOKMARKS, links))
        ends = _entry(b"/First", marks) + _entry(b"/Last", marks[-1:])
        self._write(_BOOKMARKS, b"<</Type/Outlines%b/Count %d>>" % (ends, len(marks)))
        pages, parts = _references(self.pages), _references(self.parts)
        self._write(_PAGES, b"<</Type/Pages/Count %d/Kids[%b]>>" % (self.page_count, pages))
        self._write(_DOCUMENT, b"<</Type/StructElem/S/Document/P %d 0 R/K[%b]>>" % (_TAGS, parts))
        self._write(
            _TAGS,
            b"<</Type/StructTreeRoot/RoleMap<<%b>>/K[%d 0 R]" % (self.roles, _DOCUMENT)
            + b"/ParentTree<</Nums[%b]>>" % b" ".join(self.tag_owners)
            + b"/IDTree<</Names[%b]>>" % b"".join(self.header_ids)
            + b"/ParentTreeNextKey %d>>" % self.tag_keys,
        )
        kept = re.sub(rb"/(Pages|StructTreeRoot|Outlines) \d+ 0 R", b"", self.catalog)
        roots = b"/Pages %d 0 R/StructTreeRoot %d 0 R/Outlines %d 0 R" % (_PAGES, _TAGS, _BOOKMARKS)
        self._write(_CATALOG, kept[:-2] + roots + b">>")
        start, size = self.file.tell(), len(self.offsets)
        self.file.write(b"xref\n0 %d\n" % size)
        self.file.writelines(
            b"%010d 00000 n \n" % at if at else b"0000000000 65535 f \n" for at in self.offsets
        )
        self.file.write(b"trailer\n<</Size %d/Root %d 0 R%b>>\n" % (size, _CATALOG, self.info))
        self.file.write(b"startxref\n%d\n%%%%EOF" % start)
        return self.file.getvalue()

    def _renumbered(self, pdf: bytes) -> tuple[dict[int, bytes], dict[int, bytes]]:
        """Each object's dictionary and its stream, under its number in the joined file."""
        shift, depth = len(self.offsets) - 1, 0

        def shifted(token: re.Match[bytes]) -> bytes:
            nonlocal depth
            if not token.lastindex:
                depth += (token[0] == b"(") - (token[0] == b")")
            elif not depth:
                if token[2]:
                    return b"%d 0 R" % (int(token[2]) + shift)
                if token[1]:
                    return b"(%05dU%b)" % (len(self.parts), token[1])
                return b"%b%d" % (token[3], int(token[4]) + self.tag_keys)
            return token[0]

        table = int(pdf.rsplit(None, 2)[1])
        starts = [int(at) for at in re.findall(rb"(\d{10}) 00000 n", pdf[table:])]
        self.offsets.extend([0] * len(starts))
        heads, streams = {}, {}
        for start, end in pairwise([*sorted(starts), table]):
            number, _, body = pdf[start:end].partition(b" 0 obj\n")
            head, keyword, data = body.rpartition(b"\nendobj")[0].partition(b"\nstream\n")
            heads[int(number) + shift] = _TOKEN.sub(shifted, head)
            streams[int(number) + shift] = keyword + data
        return heads, streams

    def _adopt_tags(self, heads: dict[int, bytes], root: int) -> None:
        tags = heads.pop(root)
        part = _target(b"/K[", tags)
        heads[part] = heads[part].replace(b"/Document/P %d" % root, b"/Part/P %d" % _DOCUMENT)
        self.parts.append(part)
        self.roles = _between(b"/RoleMap<<", b">>", tags)
        self.header_ids.append(_between(b"/Names[", b"]", tags))
        owners = re.findall(rb"(\d+) (\d+ 0 R)", _between(b"/Nums[", b"]", tags))
        self.tag_owners += [b"%d %b" % (int(key) + self.tag_keys, owner) for key, owner in owners]
        self.tag_keys += _target(b"/ParentTreeNextKey", tags)

    def _write(self, number: int, body: bytes) -> None:
        self.offsets[number] = self.file.tell()
        self.file.write(b"%d 0 obj\n%b\nendobj\n" % (number, body))


def _target(key: bytes, dictionary: bytes) -> int:
    """The number after a key."""
    return int(re.findall(re.escape(key) + rb" ?(\d+)", dictionary)[0])


def _between(opening: bytes, closing: bytes, dictionary: bytes) -> bytes:
    return dictionary.partition(opening)[2].partition(closing)[0]


def _references(numbers: list[int]) -> bytes:
    return b" ".join(b"%d 0 R" % number for number in numbers)


def _entry(key: bytes, numbers: list[int]) -> bytes:
    """A reference to the first of the objects, if there is one."""
    return b"%b %d 0 R" % (key, numbers[0]) if numbers else b""

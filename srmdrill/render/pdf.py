"""A document as a tagged PDF, typeset by Typst."""

import re
import warnings
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from functools import cache, partial
from itertools import chain, islice, pairwise
from typing import Literal

import typst

from srmdrill.document import Booklet, Document, Table, Together
from srmdrill.render import fitting, typst_text
from srmdrill.render.binding import bind
from srmdrill.render.formats import Paper
from srmdrill.render.lettering import shortened
from srmdrill.render.line_breaks import is_tall
from srmdrill.render.svg import drawn, to_svg
from srmdrill.render.templating import add_filters, environment

# Typst holds about 1 MB a page, so a long document is typeset in batches and then bound.
BATCH_CHARACTERS = 70_000
LONGEST_BOOKLET = 250  # in questions; a longer one is printed in parts
PART_LENGTH = 50
_WORKERS = 2
_PROBE = '#set document(title: "-")\n#set text(font: "Libertinus Serif", fallback: {fallback})\n#'
_STAND_IN = "\N{REPLACEMENT CHARACTER}"
_NO_FONT = (
    f"No font on this computer has some of the characters, so the PDF shows {_STAND_IN} for them. "
    "To print them, install the Noto fonts and run this again."
)
_FORMULA_ALT = re.compile(r'eq\(alt:"[^"]*')  # never printed
_MATH_SIGNS = frozenset("‖∪∈≈≠≤≥→√\N{ZERO WIDTH SPACE}")


def to_pdfs(documents: Sequence[Document], paper: Paper = "letter") -> list[bytes]:
    """Typst runs in other threads, while this one writes the source of what comes next."""
    with ThreadPoolExecutor(_WORKERS) as pool:
        started = [_start(pool, _batches(document, paper)) for document in documents]
        return [pdf if isinstance(pdf, bytes) else pdf.result() for pdf in started]


def _start(pool: Executor, sources: Iterator[str]) -> Future[bytes] | bytes:
    first, second = next(sources), next(sources, None)
    if second is None:
        return pool.submit(_compile, first)
    return bind(_compiled(pool, chain([first, second], sources)))


def _compiled(pool: Executor, sources: Iterator[str]) -> Iterator[bytes]:
    jobs = (pool.submit(_compile_batch, source) for source in sources)
    waiting = deque(islice(jobs, _WORKERS))
    while waiting:
        waiting.extend(islice(jobs, 1))
        yield waiting.popleft().result()


def _compile_batch(source: str) -> bytes:
    pdf = _compile(source)
    # Typst keeps the work of its last several runs. Empty runs make it let go sooner.
    for _ in range(4):
        _typeset(_PROBE.format(fallback="false") + "0", system_fonts=False)
    return pdf


def _batches(document: Document, paper: Paper) -> Iterator[str]:
    """Typst sources. Each booklet is taken once and let go, since it may be built on demand."""
    shell, body = map(environment().get_template, ("page.typ", "booklet.typ"))
    layout = fitting.COMPACT if document.compact else fitting.ROOMY
    source = partial(shell.render, document=document, paper=paper, layout=layout)
    batch: list[str] = []
    first_owners: dict[Table, str] = {}
    for booklet in chain.from_iterable(map(_parts, document.booklets)):
        if sum(map(len, batch)) > BATCH_CHARACTERS:
            yield source(booklets=batch)
            batch = []
        batch.append(
            body.render(
                booklet=booklet, number=len(batch), layout=layout, first_owners=first_owners
            )
        )
    yield source(booklets=batch)


def _parts(booklet: Booklet) -> Iterator[Booklet]:
    starts = [at for at, block in enumerate(booklet.blocks) if isinstance(block, Together)]
    if len(starts) <= LONGEST_BOOKLET:
        yield booklet
        return
    edges = [0, *starts[PART_LENGTH::PART_LENGTH], len(booklet.blocks)]
    for number, (start, end) in enumerate(pairwise(edges), 1):
        owner = " · ".join(filter(None, [booklet.owner, f"Part {number} of {len(edges) - 1}"]))
        yield Booklet(booklet.blocks[start:end], owner, booklet.name_line and not start)


def _compile(source: str) -> bytes:
    unusual = sorted(set(re.findall(r"[^\0-\x7f]", _FORMULA_ALT.sub("", source))) - _MATH_SIGNS)
    system_fonts = not _can_print(" ".join(unusual), system_fonts=False)
    if system_fonts and not _can_print(" ".join(unusual), system_fonts=True):
        # One name that no font can print must not stop a whole class's sheets.
        missing = [each for each in unusual if not _can_print(each, system_fonts=True)]
        source = source.translate(dict.fromkeys(map(ord, missing), _STAND_IN))
        warnings.warn(_NO_FONT, stacklevel=1)
    try:
        return _typeset(source, system_fonts)
    except typst.TypstError:
        # PDF/UA wants a character for every glyph, which fonts for scripts such as Devanagari do
        # not give. Such pages are still tagged.
        return _typeset(source, system_fonts, standard="1.7")


def _can_print(characters: str, system_fonts: bool) -> bool:
    """Finding the system's fonts takes longer than a short PDF, so Typst's own are tried first."""
    probe = _PROBE.format(fallback=str(system_fonts).lower()) + typst_text.literal(characters)
    try:
        _typeset(probe, system_fonts)
    except typst.TypstError as error:
        return "could not be displayed" not in error.diagnostic
    return True


def _typeset(source: str, system_fonts: bool, standard: Literal["ua-1", "1.7"] = "ua-1") -> bytes:
    return typst.compile(source.encode(), font_paths=_fonts(system_fonts), pdf_standards=[standard])


@cache
def _fonts(system: bool) -> typst.Fonts:
    return typst.Fonts(include_system_fonts=system)


add_filters(
    printed=fitting.printed,
    literal=typst_text.literal,
    typst=typst_text.inline,
    running=typst_text.running,
    formula=typst_text.formula,
    is_tall=is_tall,
    paired=fitting.paired,
    in_columns=fitting.in_columns,
    is_reprint=fitting.is_reprint,
    panels=fitting.panels,
    shelves=fitting.shelves,
    items_across=fitting.items_across,
    marker_width=fitting.marker_width,
    height=fitting.height,
    shortened=shortened,
    svg=to_svg,
    drawn=drawn,
)

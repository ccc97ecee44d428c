"""The formula sheet and the statistical tables."""

from functools import cache

from flask import Blueprint, Response, abort
from markupsafe import Markup

from srmdrill.export import formula_sheet
from srmdrill.export.statistical_tables import table_blocks
from srmdrill.render.html import blocks_html
from srmdrill.subjects.syllabus import SUBJECTS
from srmdrill.web.serving import page, pdf

views = Blueprint("reference", __name__)


@views.get("/formulas", defaults={"subject": next(iter(SUBJECTS))})
@views.get("/formulas/<subject>")
def formulas(subject: str) -> str:
    if subject not in SUBJECTS:
        abort(404)
    return page("formulas", chosen=subject, sheet=formulas_on(subject))


@views.get("/formulas.pdf")
def formulas_pdf() -> Response:
    return pdf("formulas", formula_sheet.document(formula_sheet.by_topic(())))


@views.get("/tables")
def tables() -> str:
    return page("tables", tables=blocks_html(table_blocks()))


@cache
def formulas_on(subject: str) -> Markup:
    return blocks_html(formula_sheet.document(formula_sheet.by_topic([subject])).booklets[0].blocks)

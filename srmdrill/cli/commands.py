"""The commands. Each imports the library when it runs, so help and completion are quick."""

import typer

from srmdrill.cli import (
    drill_command,
    exam_command,
    export_command,
    families_command,
    formulas_command,
    generate_command,
    grade_command,
    plan_command,
    progress_command,
    review_command,
    serve_command,
    solve_command,
)

app = typer.Typer(
    help="Fresh problems for Exam SRM, solved exactly and marked with a diagnosis. "
    "To begin, run: srmdrill serve",
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(serve_command.serve)
app.command()(drill_command.drill)
app.command()(exam_command.exam)
app.command()(review_command.review)
app.command()(plan_command.plan)
app.command()(progress_command.progress)
app.command()(generate_command.generate)
app.command()(grade_command.grade)
app.command()(export_command.export)
app.command()(formulas_command.formulas)
app.command()(families_command.families)
app.add_typer(solve_command.app, name="solve")

"""srmdrill families"""

from itertools import groupby

from srmdrill.cli.shared_options import JsonOption


def families(as_json: JsonOption = False) -> None:
    """List the families of problems, by subject and topic."""
    from srmdrill.cli import output
    from srmdrill.document import Block, Heading, aside, table
    from srmdrill.subjects import catalogue
    from srmdrill.subjects.syllabus import CATALOGUE, CONCEPTS, SYLLABUS, TITLES

    found = sorted(catalogue.select(), key=lambda each: list(TITLES).index(CATALOGUE[each.name]))
    if as_json:
        output.show_json(
            [
                {
                    "name": family.name,
                    "subject": catalogue.subject_of(family.name),
                    "topic": CATALOGUE[family.name],
                    "summary": family.summary,
                    "srm": bool(family.in_syllabus),
                    "mistakes": dict(family.mistakes),
                }
                for family in found
            ]
        )
        return
    blocks: list[Block] = []
    for subject, members in groupby(found, lambda each: catalogue.subject_of(each.name)):
        rows = [(f.name + "*" * (not f.in_syllabus), CATALOGUE[f.name], f.summary) for f in members]
        name = subject or CONCEPTS
        blocks.append(Heading(TITLES[name], aside=f"--topic {name}"))
        blocks.append(table(["Family", "Topic", "Asks for"], rows, prose=(0, 1, 2)))
    note = f"* Beyond the syllabus of {SYLLABUS.sitting}: it comes by name, or with --all."
    output.show_blocks([*blocks, aside(note)])

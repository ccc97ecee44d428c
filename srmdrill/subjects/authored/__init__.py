"""A bank author's own question, with fixed numbers or drawn ones. See docs/authoring.md.

What is written:  `question`, and `sources` for its drawn values.
To pose one draw: `quantities` makes its names terms, `part_keys` its keys and `posing` the problem.
To check it:      `vetting` poses a few draws that a `survey` of them all picks out. `answerable`
                  and `percentages` look for keys that a right student would miss.
"""

from srmdrill import kit
from srmdrill.subjects.authored.posing import pose
from srmdrill.subjects.authored.question import OwnQuestion

FAMILY = kit.Family(
    name="question",
    summary="A bank author's own question",
    given=OwnQuestion,
    draw=lambda chance, difficulty: None,  # each question has its own: see `vetting.drawer`
    pose=pose,
    mistakes={"anticipated": "made a mistake that the question's author foresaw"},
)

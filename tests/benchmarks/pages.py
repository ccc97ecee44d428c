"""Times each page of a real server with 50,000 attempts stored, and prints a Markdown table.

python -m tests.benchmarks.pages
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from datetime import date, timedelta
from secrets import token_hex
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from srmdrill.subjects.syllabus import SUBJECTS
from tests.benchmarks.histories import build_history
from tests.web.visitor import problem_at, sitting

ROUNDS = 5


def measure(link):
    """Milliseconds by job. A post is timed with the page that it leads to."""
    client, times = build_opener(HTTPCookieProcessor(), ProxyHandler({})), defaultdict(list)
    client.open(link).close()

    def ask(job, address, fields=None):
        data = None if fields is None else urlencode(fields).encode()
        start = time.perf_counter()
        with client.open(link.partition("/?")[0] + address, data) as reply:
            reply.read()
        times[job].append(1000 * (time.perf_counter() - start))
        return urlsplit(reply.url).path

    for round in range(ROUNDS):
        if round == 2:
            day = date.today() + timedelta(days=60)
            ask("Saving the plan", "/plan", {"exam_date": day, "minutes": 45})
        for name in ("/", "/progress", "/plan", "/exam", "/tables", "/worksheets"):
            ask(f"`{name}`", name)
        for subject in SUBJECTS:
            ask("A subject's formulas", f"/formulas/{subject}")
        page = ask("Starting a drill", "/drill", {})
        while page.count("/") == 3:
            for index, part in enumerate(problem_at(page).parts):
                ask("Marking an answer", page, {"part": index, "answer": part.answer.text})
            page = ask("The next question", page.rpartition("/")[0], {})
        ask("Starting an exam of 35", "/exam", {})
        exam = f"/exam/{sitting().id}"
        for number in range(1, 36):
            ask("An exam question", f"{exam}/{number}")
            ask("Saving an exam answer", f"{exam}/change", {"question": number, "answer": "A"})
        ask("Marking the exam", f"{exam}/finish", {})
        ask("Its results again", f"{exam}/results")
        ask("Its graded key's PDF", f"{exam}/key.pdf")
        page = ask("Starting a review", "/review", {})
        for _ in range(5):
            page = ask("The next miss", page.removesuffix("/miss"), {"action": "skip"})
        sheet = ask("Making a worksheet of 10", "/worksheets", {"id": token_hex(6)})
        ask("Its PDF", f"{sheet}/sheet.pdf")
        ask("Its key's PDF", f"{sheet}/key.pdf")
        for name in ("/progress.pdf", "/formulas.pdf"):
            ask(f"`{name}`", name)
    return times


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["SRMDRILL_HOME"] = home
        build_history()
        command = [sys.executable, "-m", "srmdrill", "serve", "--no-open", "--port", "0"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                link = server.stdout.readline().strip()
                time.sleep(5)  # a person reads the first page, while the server loads the subjects
                measured = measure(link)
            finally:
                server.kill()
    print("| Page | Times | Median, ms | Slowest, ms |\n|---|--:|--:|--:|")
    for job, times in measured.items():
        print(f"| {job} | {len(times)} | {statistics.median(times):.0f} | {max(times):.0f} |")

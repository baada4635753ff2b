"""A second core composes a print's faces, which changes nothing in the result."""

import os
import subprocess
import sys

import pytest
from drawing import SQUARE_SVG
from printed import Printed

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2, reason="needs Linux and two cores"
)


def run_python(*arguments, cores=2):
    """In a process of its own, since one with other threads does not fork."""
    chosen = sorted(os.sched_getaffinity(0))[:cores]
    start = f"import os; os.sched_setaffinity(0, {chosen}); "
    code, *rest = arguments
    return subprocess.run(
        [sys.executable, "-c", start + code, *rest], capture_output=True, text=True
    )


@pytest.mark.parametrize("flags", [["--draft"], ["--draft", "--duplex", "--low-ink"], []])
def test_one_core_and_two_give_the_same_file_and_messages(project, flags):
    project.stripes("Art.png", "RGB", (60, 60))
    project.write("square.svg", SQUARE_SVG)
    rows = [f"Card {n},Draw {n % 7} {{square}} 🎲,Art.png" for n in range(60)]
    rows[20] = f"Wordy,{'Far too long. ' * 60},Art.png"
    rows[30] = "Wide,Incomprehensibilitiesincomprehensibilities,Art.png"
    rows[40] = "Lower,Pass,art.png"
    project.write("cards.csv", "\n".join(["name,text,art", *rows]))
    project.game("""
        icons: {square: square.svg}
        layouts:
          card:
            layers:
              - {image: "{{ art }}", box: [5, 5, 50, 30], radius: 2}
              - {text: "{{ name }}", box: [5, 37, 50, 8], shadow: grey}
              - {text: "{{ text }}", box: [5, 50, 30, 30]}
        components: {cards: {face: card, data: cards.csv}}
    """)
    results, pdf = [], project.out / "cards.pdf"
    for cores in (1, 2):
        command = "from tts_builder.cli import main; main()"
        done = run_python(command, "print", "--out", pdf, *flags, cores=cores)
        results.append((done.returncode, done.stderr, pdf.exists() and pdf.read_bytes()))
        pdf.unlink(missing_ok=True)
    assert results[0] == results[1]
    assert results[0][0] == (0 if flags else 1)
    assert all(words in results[0][1] for words in ("does not fit", "hyphenated", "letter case"))


def test_faces_come_from_the_other_process_until_it_fails():
    done = run_python("""
from tts_builder.diagnostics import Report
from tts_builder.layout.ahead import composing_ahead
from tts_builder.layout.display_list import Drawing

faces, own = [[n] for n in range(700)], os.getpid()

def compose(face):
    if os.getpid() != own and face == [600]:
        raise MemoryError
    return Drawing(face[0], int(os.getpid() != own), None, ())

with composing_ahead(compose, faces, Report()) as composed:
    drawings = [composed(face) for face in [faces[5], *faces]]
print([one.width_mm for one in drawings] == [5, *range(700)], sum(d.height_mm for d in drawings))
""")
    assert (done.stdout, done.stderr) == ("True 600\n", "")


def test_a_face_that_is_too_slow_only_on_the_second_core_leaves_no_card_blank(project):
    project.write("cards.csv", "\n".join(["name", *(f"Card {n}" for n in range(45))]))
    project.game("""
        layouts: {card: {layers: [{text: "{{ name }}", box: [5, 5, 50, 8]}]}}
        components: {cards: {face: card, data: cards.csv}}
    """)
    command = """from tts_builder.layout import composer
os.register_at_fork(after_in_child=lambda: setattr(composer, "FACE_SECONDS", 0))
from tts_builder.cli import main; main()"""

    done = run_python(command, "print", "--out", pdf := project.out / "cards.pdf")

    assert (done.returncode, Printed(pdf).text().count("Card ")) == (0, 45)


def test_a_launcher_that_ignores_its_children_is_no_fault():
    done = run_python("""
import signal
from tts_builder.work import forked_output

signal.signal(signal.SIGCHLD, signal.SIG_IGN)
with forked_output(lambda stream: None) as stream:
    print(stream.read())
""")
    assert (done.stdout, done.stderr) == ("b''\n", "")


def test_a_system_that_refuses_another_process_costs_only_time():
    done = run_python("""
from tts_builder.diagnostics import Report
from tts_builder.layout.ahead import composing_ahead

def refuse():
    raise BlockingIOError

os.fork, faces = refuse, [[n] for n in range(50)]
with composing_ahead(list, faces, Report()) as composed:
    print([*map(composed, faces)] == faces)
""")
    assert (done.stdout, done.stderr) == ("True\n", "")

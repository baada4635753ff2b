"""The PDF that `watch --pdf` keeps up to date."""

from printed import Printed, print_pdf
from watching import eventually, watching

from tts_builder.printing.kept_pdf import KeptPdf
from tts_builder.printing.options import PrintOptions


def after(preview, edit, *arguments):
    """Make an edit, and return what is said of the PDF."""
    told = len(preview.told)
    edit(*arguments)
    return eventually(lambda: [news for news in preview.told[told:] if ".pdf" in news[1]])[0]


def test_after_each_edit_it_has_the_pages_of_a_new_print_and_nothing_old(game):
    game.edit(
        "game.yaml",
        "    layers:\n",
        "    layers:\n      - {image: art.png, box: [5, 40, 20, 20]}\n",
    )
    game.image("art.png", "G")
    out = game.folder / "cards.pdf"
    edits = [
        (game.edit, "cards.csv", "Ant", "Quixotic Żuk"),
        (game.edit, "cards.csv", "#ffff00", "#00ffff"),
        (
            game.edit,
            "cards.csv",
            "cost\n",
            "cost\n" + "".join(f"c{n},C{n},red,1\n" for n in range(9)),
        ),
        (game.image, "art.png", "K"),
        (game.edit, "game.yaml", "[5, 6,", "[9, 16,"),
        (game.edit, "game.yaml", "players:", "styles: {default: {bold: true}}\nplayers:"),
        (game.edit, "game.yaml", "name: Test", "name: Renamed"),
        (game.edit, "cards.csv", "Quixotic Żuk", "Ant 🐜"),  # Its credit joins every footer.
    ]

    with watching(pdf=KeptPdf(out, PrintOptions(backs="duplex"))) as preview:
        eventually(lambda: preview.told)
        for edit in edits:
            assert after(preview, *edit) == ([], "Wrote cards.pdf")
            kept, fresh = Printed(out), print_pdf(game, "--duplex")

            assert kept.text() == fresh.text()
            assert sorted(kept.images()) == sorted(fresh.images())
            for page in range(len(fresh)):
                assert kept.picture(page, 2).tobytes() == fresh.picture(page, 2).tobytes()
            with kept.objects() as ours, fresh.objects() as theirs:
                assert len(ours.objects) == len(theirs.objects)


def test_damaged_art_leaves_the_last_pdf_until_it_is_mended(game):
    game.edit("game.yaml", "    layers:\n", "    layers:\n      - {image: art.png}\n")
    whole, out = game.stripes("art.png", "RGBK" * 50, (400, 400)).read_bytes(), game.out / "a.pdf"

    with watching(pdf=KeptPdf(out, PrintOptions())) as preview:
        eventually(lambda: preview.told)
        before = out.read_bytes()
        (fault,), line = after(preview, game.write, "art.png", whole[: len(whole) // 2])

        assert "is damaged" in fault.message
        assert line.endswith("a.pdf is as it was.")
        assert out.read_bytes() == before

        after(preview, game.image, "art.png", "G")

        assert Printed(out).area("G") > 1000


def test_a_file_that_is_no_pdf_is_left_alone(game):
    notes = game.write("notes.txt", "mine")

    with watching(pdf=KeptPdf(notes, PrintOptions())) as preview:
        ((fault,), _), *_ = eventually(lambda: preview.told)

    assert fault.message.endswith("is there already, and is no PDF")
    assert notes.read_text() == "mine"


def test_the_pdfs_flags_need_a_pdf(game):
    result = game.run("watch", "--paper", "letter")

    assert result.exit_code == 2
    assert "add --pdf" in result.stderr

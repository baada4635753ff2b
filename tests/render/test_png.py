import io
import random

import pytest
from PIL import Image

from tts_builder.images.png import write_png


@pytest.mark.parametrize("size", [(1, 1), (3, 31), (50, 32), (17, 33), (300, 200)])
def test_a_written_png_has_the_same_pixels(size):
    picture = Image.frombytes("RGB", size, random.Random(1).randbytes(3 * size[0] * size[1]))
    write_png(picture, file := io.BytesIO())

    with Image.open(file) as checked:
        checked.verify()
    with Image.open(file) as read:
        assert (read.mode, read.size, read.tobytes()) == ("RGB", size, picture.tobytes())

import io
import zlib

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from gridglance.vision.image.encode import encode_png


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(1, 30)), min_size=1), st.integers(1, 40))
def test_a_png_gives_its_pixels_back_wherever_rows_repeat(runs, width):
    rows = np.random.default_rng(0).integers(0, 256, (4, width, 3), np.uint8)
    rows[0] = 0
    pixels = np.repeat(rows[[row for row, _ in runs]], [times for _, times in runs], axis=0)
    data = encode_png(pixels[:, ::-1], b"ours")
    image = Image.open(io.BytesIO(data))
    assert np.array_equal(image, pixels[:, ::-1])
    assert image.info["Comment"] == "ours"
    # Pillow checks neither the chunks' checksums nor the stream's as it reads.
    Image.open(io.BytesIO(data)).verify()
    assert len(zlib.decompress(data[data.index(b"IDAT") + 4 : -16])) == pixels.size + len(pixels)

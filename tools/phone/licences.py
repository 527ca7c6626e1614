"""The licences of all that the static app holds, as one text."""

from __future__ import annotations

from pathlib import Path

from tools.phone.archives import ROOT
from tools.phone.engine.compiling import Engine
from tools.phone.engine.fetching import BuildError

NOTICES = (
    "Portions of this software are copyright The FreeType Project (freetype.org).\n"
    "This software is based in part on the work of the Independent JPEG Group."
)


def licences(engine: Engine) -> str:
    parts = [NOTICES]
    for title, (folder, pattern) in _whereabouts(engine).items():
        found = sorted(filter(Path.is_file, folder.glob(pattern)))
        if not found:
            raise BuildError(f"The licence of {title} is not at {folder / pattern}.")
        parts += [f"===== {title} =====", *(path.read_text(encoding="utf-8") for path in found)]
    return "\n\n\n".join(parts)


def _whereabouts(engine: Engine) -> dict[str, tuple[Path, str]]:
    opencv = engine.sources / "opencv/opencv"
    return {
        "Gridglance": (ROOT, "LICENSE"),
        "Its fonts and artwork": (ROOT / "vision", "**/LICENSE-*"),
        "Its samples, of which this app holds only drawn ones": (ROOT / "samples", "README.md"),
        "Pyodide": (Path(__file__).parent, "pyodide-licences.txt"),
        "Python": (engine.toolchain, "lib/python3.14/LICENSE.txt"),
        "Emscripten": (engine.toolchain, "lib/emscripten-*/LICENSE"),
        "musl": (engine.toolchain, "lib/emscripten-*/system/lib/libc/musl/COPYRIGHT"),
        "libc++": (engine.toolchain, "lib/emscripten-*/system/lib/libcxx/LICENSE.TXT"),
        "NumPy": (engine.sources, "numpy/*.dist-info/licenses/**/*"),
        "Pillow": (engine.sources, "pillow/LICENSE"),
        "FreeType": (engine.sources, "freetype/docs/FTL.TXT"),
        "Little CMS": (engine.sources, "lcms/LICENSE"),
        "OpenCV": (opencv, "LICENSE"),
        "OpenCV's authors": (opencv, "COPYRIGHT"),
        "SoftFloat": (opencv, "modules/core/3rdparty/SoftFloat/COPYING.txt"),
        "libjpeg-turbo": (opencv, "3rdparty/libjpeg-turbo/LICENSE.md"),
        "libjpeg": (opencv, "3rdparty/libjpeg-turbo/README.ijg"),
        "libwebp": (opencv, "3rdparty/libwebp/COPYING"),
        "Protocol Buffers": (opencv, "3rdparty/protobuf/LICENSE"),
        "zlib": (opencv, "3rdparty/zlib/LICENSE"),
    }

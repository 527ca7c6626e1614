"""Download the open fonts and artwork that screens are drawn from. Needs npm and apt-get.

Each lands in build/assets/training or build/assets/held-out. Nothing held out is used to
train the reader: it only scores it, and sets its temperatures. docs/credits.md lists the licences.
"""

from __future__ import annotations

import argparse
import json
import random
import re
import shutil
import subprocess
import tarfile
import tempfile
from importlib.metadata import version
from pathlib import Path

import resvg_py

from tools.drawing.assets import ASSETS, BLOCKY_FONTS, FRUITS, SPRITE_SIDE

# All that is held out has a pinned version, since the gate's table rests on these very pixels.
RENDERER_VERSION = "0.5.0"
FONTSOURCE_VERSION = "5.3.0"
# A family that is listed with "*" is drawn more often: apps and newspapers favour it.
FONTS = {
    "training": """
        roboto* inter* open-sans* lato* noto-sans* arimo* tinos* poppins* nunito* montserrat*
        source-sans-3* libre-franklin* roboto-condensed* ubuntu rubik raleway work-sans oswald
        fredoka baloo-2 varela-round outfit dm-sans barlow exo-2 josefin-sans merriweather
        playfair-display patrick-hand caveat kalam indie-flower architects-daughter ibm-plex-mono
        fira-sans urbanist titillium-web zilla-slab luckiest-guy lilita-one orbitron vt323
        press-start-2p gochi-hand chewy noto-serif cousine roboto-slab roboto-mono quicksand
        comfortaa manrope cabin dosis pt-sans comic-neue jost questrial space-grotesk gelasio
        eb-garamond old-standard-tt courier-prime jetbrains-mono archivo league-spartan arvo
        lexend* ibm-plex-sans* mulish* figtree* karla hind oxygen signika asap overpass
        red-hat-display sora lora bitter pt-serif crimson-text libre-baskerville handlee
        nunito-sans* heebo* public-sans* source-serif-4 libre-bodoni bodoni-moda dm-serif-display
        abril-fatface libre-caslon-text cardo spectral newsreader domine frank-ruhl-libre
        stix-two-text besley bree-serif crete-round rokkitt alfa-slab-one cinzel marcellus
        bebas-neue anton teko rajdhani saira chakra-petch oxanium audiowide russo-one righteous
        titan-one bangers concert-one sniglet grandstander itim mali neucha short-stack
        gloria-hallelujah shadows-into-light permanent-marker pangolin delius
        share-tech-mono inconsolata source-code-pro space-mono
        fira-mono special-elite kanit catamaran maven-pro alegreya-sans didact-gothic
        """
    + " ".join(BLOCKY_FONTS),
    "held-out": """
        plus-jakarta-sans albert-sans be-vietnam-pro hanken-grotesk encode-sans chivo sarabun
        mukta yantramanav prompt commissioner sen readex-pro literata noticia-text gentium-plus
        aleo baskervville dm-mono coming-soon
        """,
}
DEBIAN_FONTS = {
    "fonts-dejavu-core": r"DejaVu(Sans|Serif)",
    "fonts-urw-base35": r"(NimbusSans|URWGothic|URWBookman|C059|P052|Z003)",
}
ART = {
    "training": {
        "emojione": "1.2.3",
        "emojione-v1": "1.2.3",
        "noto-v1": "1.2.5",
        "noto": "1.2.9",
        "twemoji": "1.2.5",
        "openmoji": "1.2.29",
        "fluent-emoji-flat": "1.2.6",
    },
    "held-out": {"fluent-emoji": "1.2.7", "fxemoji": "1.2.2", "streamline-emojis": "1.2.4"},
}
# Training must not see the first four's fruit, which is kept for tuning. The last has no banana.
SETS_WITHOUT_FRUIT = {"noto", "twemoji", "openmoji", "fluent-emoji-flat", "streamline-emojis"}
FRUIT_NAMES = dict(zip(FRUITS, ("red-?apple", "grapes", "banana", "melon"), strict=True))
FOOD = re.compile(
    "apple|grape|banana|melon|cherr|berr|lemon|peach|pear$|tanger|kiwi|mango|tomato|coconut"
    "|avocado|carrot|pepper|eggplant|corn$|candy|cookie|doughnut|heart$|circle$|diamond|gem|moon$"
)
PEOPLE = re.compile("skin|tone|man|person|people|family|couple|flag|keycap|button|letter|digit")
OTHER_PICTURES_PER_SET = 260
SVG_NAMESPACES = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'


def unpack_npm(packages: list[str], scratch: Path) -> list[Path]:
    packed = subprocess.run(
        ["npm", "pack", "--silent", *packages], cwd=scratch, check=True, stdout=subprocess.PIPE
    )
    folders = []
    for name in packed.stdout.decode().split():
        with tarfile.open(scratch / name) as archive:
            archive.extractall(scratch / f"{name}.d", filter="data")
        folders.append(scratch / f"{name}.d" / "package")
    return folders


def copy_family(files: list[Path], target: Path) -> None:
    target.mkdir(parents=True, exist_ok=True)
    for file in files:
        shutil.copy(file, target)


def fetch_fonts(split: str, target: Path, scratch: Path) -> None:
    names = FONTS[split].split()
    packages = [f"@fontsource/{name.rstrip('*')}@{FONTSOURCE_VERSION}" for name in names]
    for name, folder in zip(names, unpack_npm(packages, scratch), strict=True):
        family = name.rstrip("*")
        files = [
            *folder.glob(f"files/{family}-latin-[2-9]00-normal.woff"),
            *folder.glob(f"files/{family}-latin-400-italic.woff"),
        ]
        copy_family(files, target / "fonts" / name.replace("*", ".common"))


def fetch_debian_fonts(target: Path, scratch: Path) -> None:
    for package, pattern in DEBIAN_FONTS.items():
        subprocess.run(["apt-get", "download", package], cwd=scratch, check=True)
        archive = next(scratch.glob(f"{package}_*.deb"))
        subprocess.run(["dpkg", "-x", archive, scratch / package], check=True)
        for file in (scratch / package).rglob("*.[ot]tf"):
            if family := re.match(pattern, file.name):
                common = ".common" if "Sans" in family[0] else ""
                copy_family([file], target / "fonts" / (family[0] + common))


def render_icon(collection: dict, name: str, target: Path) -> None:
    icon = {"left": 0, "top": 0, "width": 16, "height": 16} | collection | collection["icons"][name]
    box = f"{icon['left']} {icon['top']} {icon['width']} {icon['height']}"
    svg = f'<svg {SVG_NAMESPACES} viewBox="{box}">{icon["body"]}</svg>'
    png = resvg_py.svg_to_bytes(svg_string=svg, width=SPRITE_SIDE, skip_system_fonts=True)
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_bytes(bytes(png))


def fetch_art(split: str, root: Path, scratch: Path) -> None:
    packages = [f"@iconify-json/{name}@{pinned}" for name, pinned in ART[split].items()]
    for art, folder in zip(ART[split], unpack_npm(packages, scratch), strict=True):
        collection = json.loads((folder / "icons.json").read_text())
        names = sorted(name for name in collection["icons"] if not PEOPLE.search(name))
        target = root / "art" / art
        for fruit, pattern in FRUIT_NAMES.items():
            for name in [name for name in names if re.fullmatch(pattern, name)]:
                names.remove(name)
                if art not in SETS_WITHOUT_FRUIT:
                    render_icon(collection, name, target / "fruit" / f"{fruit}.png")
        food = [name for name in names if FOOD.search(name)]
        others = random.Random(art).sample(sorted({*names} - {*food}), OTHER_PICTURES_PER_SET)
        for kind, chosen in (("food", food), ("other", others)):
            for name in chosen:
                render_icon(collection, name, target / kind / f"{name}.png")


def fetch(split: str) -> None:
    """The folder is replaced whole, so that a broken download leaves no half of one."""
    with tempfile.TemporaryDirectory() as name:
        scratch, target = Path(name), Path(name, split)
        if split == "training":
            fetch_debian_fonts(target, scratch)
        fetch_fonts(split, target, scratch)
        fetch_art(split, target, scratch)
        shutil.rmtree(ASSETS / split, ignore_errors=True)
        ASSETS.mkdir(parents=True, exist_ok=True)
        shutil.move(target, ASSETS / split)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("split", nargs="?", choices=list(FONTS), help="default: both")
    split = parser.parse_args().split
    if version("resvg-py") != RENDERER_VERSION:
        raise SystemExit(f"The artwork must be rendered by resvg-py {RENDERER_VERSION}.")
    for each in [split] if split else FONTS:
        fetch(each)


if __name__ == "__main__":
    main()

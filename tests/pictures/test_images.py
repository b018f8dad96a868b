"""Image files that a document embeds or names."""

import base64
import io
import os
import struct
import subprocess
import sys
import zlib
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree, html
from PIL import Image

from arbitre_ingest.pictures.images import converted
from arbitre_ingest.read.limits import MAX_PIXELS
from arbitre_kb.errors import ArbitreError
from club import rows, run, write
from pictures.books import BLUE, RED, chequered, encoded, files, findings, is_near, put, shown, stored

RULE = "Chaque marin pose sa barque sur le quai de sa couleur."


def build(*addresses):
    pictures = "".join(f"![Le plateau](<{address}>)\n\n" for address in addresses)
    write(
        "corpus/lagune/regles.md",
        f"# La Lagune\n\n## Mise en place\n\n{RULE}\n\n{pictures}Le vent se lève.\n",
    )
    return run("build").stdout


def decoded(data):
    return Image.open(io.BytesIO(converted(data).data))


def blank_png(width, height):
    """RGBA, written row by row."""

    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    packer = zlib.compressobj(1)
    pixels = b"".join(packer.compress(bytes(1 + 4 * width)) for _ in range(height)) + packer.flush()
    header = struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")


def test_a_named_picture_stands_at_its_rule_and_follows_its_file(empty_folder):
    assert "Skipped" not in build("images/le%20plateau.png")
    assert findings() == ["the picture 'images/le%20plateau.png' is left out: no such file"]
    for colour in (RED, BLUE):
        path = put("corpus/lagune/images/le plateau.png", encoded(chequered(colour)))
        os.utime(path, (colour[0], colour[0]))
        assert "Skipped" not in run("build").stdout
        [(rule, file)] = shown("figure")
        assert rule == RULE and is_near(stored(file).getpixel((10, 10)), colour)
        assert files() == {file} and findings() == []


def test_a_picture_that_cannot_be_shown_is_a_finding_and_the_rules_are_built(empty_folder):
    good = encoded(chequered())
    put("corpus/secret.png", good)
    put("corpus/lagune/coupe.png", good[:60])
    put(
        "corpus/lagune/enorme.png",
        blank_png(1, 1).replace(
            b"IHDR" + struct.pack(">II", 1, 1), b"IHDR" + struct.pack(">II", 30_000, 30_000)
        ),
    )
    Path("corpus/lagune/lien.png").symlink_to(empty_folder / "corpus/secret.png")
    outside = ["../secret.png", "%2e%2e/secret.png", "lien.png", empty_folder / "corpus/secret.png"]
    build("coupe.png", "enorme.png", "https://example.org/a.png", *outside)
    assert files() == set() and rows("select id from rules where text = ?", RULE)
    report = "\n".join(findings())
    assert "'coupe.png' is left out: it is damaged" in report
    assert "'../secret.png' is left out: it is outside the game's folder" in report
    assert "Arbitre downloads nothing" in report


def test_a_missing_figure_leaves_its_caption_on_the_page(empty_folder):
    build("absent.png")
    run("publish")
    page = html.fromstring(Path("_site/games/lagune/rules/regles.html").read_text("utf-8"))
    [figure] = page.cssselect("main figure")
    assert [each.text_content() for each in figure] == ["Illustration absente", "Le plateau"]


def test_add_copies_the_pictures_that_a_document_names(empty_folder):
    put("recu/images/plateau.png", encoded(chequered()))
    put("recu/images/autre.png", encoded(chequered()))
    run("add", write("recu/lagune.md", f"# Lagune\n\n{RULE}\n\n![Plateau](images/plateau.png)\n"))
    assert [path.name for path in Path("corpus/lagune/images").iterdir()] == ["plateau.png"]
    assert [rule for rule, _ in shown("figure")] == [RULE]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a limit on memory")
def test_the_pixel_limit_fits_in_a_gigabyte(tmp_path):
    side = int(MAX_PIXELS**0.5)
    script = (
        "import resource, sys; resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30));"
        "from arbitre_ingest.pictures.images import converted;"
        "print(converted(sys.stdin.buffer.read()).width)"
    )
    done = subprocess.run([sys.executable, "-c", script], input=blank_png(side, side), capture_output=True)
    assert done.stdout.strip() == b"1600", done.stderr
    with pytest.raises(ArbitreError, match="over the limit of 60 million pixels"):
        converted(encoded(Image.new("1", (side + 2, side + 2))))


def test_a_photograph_is_turned_upright_and_loses_its_metadata():
    exif = Image.Exif()
    exif[0x0112], exif[0x013B] = 6, "Jeanne Exemple"
    photograph = encoded(chequered(), "JPEG", exif=exif)
    assert decoded(photograph).size == (120, 160) and b"Jeanne" not in converted(photograph).data


@pytest.mark.parametrize(("mode", "format"), [("CMYK", "JPEG"), ("P", "GIF"), ("LA", "PNG"), ("I;16", "PNG")])
def test_any_mode_of_colour_keeps_its_grey(mode, format):
    image = (
        Image.new(mode, (8, 8), 128 * 256) if mode == "I;16" else Image.new("L", (8, 8), 128).convert(mode)
    )
    assert is_near(decoded(encoded(image, format)).convert("RGB").getpixel((4, 4)), (128, 128, 128))


SAMPLES = [
    encoded(chequered(size=(16, 16)), format) for format in ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF")
]


@given(st.sampled_from(SAMPLES), st.integers(0, 150), st.binary(max_size=4), st.integers(20, 900))
def test_a_damaged_image_is_converted_or_refused(data, place, noise, length):
    with suppress(ArbitreError):
        assert min(decoded((data[:place] + noise + data[place + len(noise) :])[:length]).size) > 0


def test_an_svg_becomes_an_image_in_which_browsers_run_nothing():
    drawing = b"""<svg xmlns="http://www.w3.org/2000/svg" width="2in" viewBox="0 0 20 10" onload="alert(1)">
      <script>alert(2)</script><circle r="5"/></svg>"""
    picture = converted(drawing)
    assert picture[1:] == (".svg", 192, 96)
    root = etree.fromstring(picture.data)
    [image] = root
    assert etree.QName(image).localname == "image" and not len(image)
    assert {*root.attrib, *image.attrib} == {"width", "height", "viewBox", "href"}
    prefix, _, inner = image.get("href").partition(",")
    assert prefix == "data:image/svg+xml;base64"
    assert b"<circle" in base64.b64decode(inner) and b"<script" not in base64.b64decode(inner)


def test_an_svg_reads_no_other_file(tmp_path):
    secret = write(tmp_path / "secret.txt", "mot de passe")
    drawing = f'<!DOCTYPE svg [<!ENTITY x SYSTEM "{secret.as_uri()}">]><svg><text>&x;</text></svg>'
    with pytest.raises(ArbitreError, match="damaged SVG"):
        converted(drawing.encode())

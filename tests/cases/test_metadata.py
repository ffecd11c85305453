"""What a result keeps of its source file, and the formats that need more than Pillow."""

import io

import numpy as np
import pillow_heif
import pytest
from PIL import Image
from PIL.ExifTags import GPS, IFD, Base
from PIL.PngImagePlugin import PngInfo

from comfyui_loupe.core.cli import main
from comfyui_loupe.core.errors import BadInput
from comfyui_loupe.core.io import pictures
from comfyui_loupe.core.io.pictures import Encoding, loss_warning, read_picture, write_picture
from comfyui_loupe.core.picture.pil import to_samples

XMP = b"""<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description rdf:about=""
 xmlns:photoshop="http://ns.adobe.com/photoshop/1.0/" photoshop:City="Lyon"
 xmlns:hdrgm="http://ns.adobe.com/hdr-gain-map/1.0/" hdrgm:Version="1.0"
 ><photoshop:Credit>The Agency</photoshop:Credit></rdf:Description></rdf:RDF></x:xmpmeta>"""


def camera_exif():
    exif = Image.Exif()
    exif.update({Base.Copyright: "(c) A Studio", Base.Model: "M1", Base.Orientation: 6})
    exif[IFD.Exif] = {Base.DateTimeOriginal: "2020:01:02 03:04:05", Base.FNumber: 2.8}
    exif[IFD.GPSInfo] = {GPS.GPSLatitude: (45.0, 45.0, 0.0)}
    return exif


@pytest.fixture
def shot(tmp_path, cat):
    cat.reduce(4).save(tmp_path / "in.jpg", exif=camera_exif(), xmp=XMP, dpi=(300, 300))
    return tmp_path / "in.jpg"


@pytest.mark.parametrize(
    ("name", "depth"),
    [("a.jpg", 8), ("a.webp", 8), ("a.png", 8), ("a.png", 16), ("a.tif", 8), ("a.tif", 16)],
)
def test_credits_dates_and_resolution_are_kept_and_the_place_is_not(shot, name, depth):
    picture, encoding = read_picture(shot)
    write_picture(
        picture, path := shot.with_name(name), Encoding(depth, metadata=encoding.metadata)
    )
    with Image.open(path) as image:
        exif, xmp = image.getexif(), image.info["xmp"]
        tags = {**exif, **exif.get_ifd(IFD.Exif)}
    assert (tags[Base.Copyright], tags[Base.Model]) == ("(c) A Studio", "M1")
    assert tags[Base.DateTimeOriginal] == "2020:01:02 03:04:05"
    assert (float(tags[Base.FNumber]), tags[Base.XResolution]) == (2.8, 300)
    assert tags.get(Base.Orientation, 1) == 1 and IFD.GPSInfo not in tags
    assert b"The Agency" in xmp and b"Lyon" not in xmp and b"gain-map" not in xmp
    assert read_picture(path)[1].metadata.dpi == (300, 300)


def test_a_size_for_print_sets_the_files_resolution(shot, offline):
    printed = shot.with_name("print.jpg")
    assert main(["edit", str(shot), "resize to 2x3 inches at 120 dpi", "-o", str(printed)]) == 0
    with Image.open(printed) as image:
        assert (image.size, image.info["dpi"]) == ((240, 360), (120, 120))


def test_the_command_says_what_it_drops_and_can_keep_the_place(shot, capsys):
    plain, placed = shot.with_name("plain.jpg"), shot.with_name("placed.jpg")
    assert main(["edit", str(shot), "flip it", "-o", str(plain)]) == 0
    said = capsys.readouterr().out
    assert "location is dropped" in said and "gain map" in said
    flags = ["--keep-location", "--quality", "40"]
    assert main(["edit", str(shot), "flip it", "-o", str(placed), *flags]) == 0
    assert Image.open(placed).getexif().get_ifd(IFD.GPSInfo)[GPS.GPSLatitude][0] == 45
    assert b"Lyon" in Image.open(placed).info["xmp"]
    assert Image.open(placed).quantization[0][0] > 5 * Image.open(plain).quantization[0][0]
    assert loss_warning(placed) is None


def test_a_credit_outside_ascii_keeps_its_bytes(tmp_path):
    (exif := Image.Exif())[Base.Copyright] = "© Zoë".encode()
    Image.new("RGB", (4, 4)).save(tmp_path / "in.jpg", exif=exif)
    picture, encoding = read_picture(tmp_path / "in.jpg")
    for name in ("out.jpg", "out.tif"):
        write_picture(picture, tmp_path / name, encoding)
        assert "© Zoë".encode() in (tmp_path / name).read_bytes()


@pytest.mark.parametrize(
    ("mode", "name"), [("L", "a.jpg"), ("L", "a.png"), ("I;16", "a.png"), ("I;16", "a.tif")]
)
def test_gray_stays_gray(tmp_path, cat, mode, name):
    gray = np.asarray(cat.convert("L").reduce(4))
    Image.fromarray(gray if mode == "L" else gray.astype("u2") * 200).save(tmp_path / name)
    result = tmp_path / f"out-{name}"
    assert main(["edit", str(tmp_path / name), "more contrast", "-o", str(result)]) == 0
    assert Image.open(result).mode == mode


def test_a_png_is_read_with_its_own_gamma(tmp_path):
    (info := PngInfo()).add(b"gAMA", (100_000).to_bytes(4, "big"))  # linear light
    Image.new("RGB", (2, 2), (55, 55, 55)).save(tmp_path / "linear.png", pnginfo=info)
    assert to_samples(read_picture(tmp_path / "linear.png")[0])[0, 0, 0] == pytest.approx(127, 0.02)


def test_heic_opens_upright_with_its_credits_or_names_its_extra(tmp_path, cat, monkeypatch):
    path = tmp_path / "phone.HEIC"
    pillow_heif.from_pillow(cat.resize((96, 64))).save(path, exif=camera_exif().tobytes())
    picture, encoding = read_picture(path)
    assert picture.size == (64, 96) and encoding.metadata.main[Base.Model] == "M1"
    monkeypatch.setitem(pictures.NEEDS_EXTRA, ".heic", "Run `pip install pillow-heif`.")
    with pytest.raises(BadInput, match="pillow-heif"):
        read_picture(path)


def test_a_raw_file_is_developed(tmp_path):
    import tifffile

    mosaic = np.tile(np.array([[9000, 2000], [2000, 500]], np.uint16), (32, 32))
    tags = [(50706, "B", 4, (1, 4, 0, 0)), (33421, "H", 2, (2, 2)), (33422, "B", 4, (0, 1, 1, 2))]
    tags += [(50728, "2I", 3, (1,) * 6), (315, "s", 0, "A Studio")]
    tifffile.imwrite(tmp_path / "red.dng", mosaic, photometric="cfa", extratags=tags)
    picture, encoding = read_picture(tmp_path / "red.dng")
    red, green, blue = picture.rgb.mean((1, 2))
    assert red > green > blue and encoding.depth == 16
    assert encoding.metadata.main[Base.Artist] == "A Studio"
    (tmp_path / "bad.nef").write_text("no picture")
    with pytest.raises(BadInput, match="camera raw"):
        read_picture(tmp_path / "bad.nef")


def test_avif_opens_and_hdr_is_refused_by_name(tmp_path, cat):
    cat.reduce(4).save(file := io.BytesIO(), "AVIF")
    (tmp_path / "sdr.avif").write_bytes(data := file.getvalue())
    assert read_picture(tmp_path / "sdr.avif")[0].size == cat.reduce(4).size
    curve = data.index(b"nclx") + 7
    (tmp_path / "hdr.avif").write_bytes(data[:curve] + b"\x10" + data[curve + 1 :])
    with pytest.raises(BadInput, match=r"HDR AVIF \(PQ\)"):
        read_picture(tmp_path / "hdr.avif")

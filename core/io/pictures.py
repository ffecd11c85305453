"""The one reader and the one writer of picture files."""

import struct
import threading
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from PIL import ExifTags, Image, ImageFile, PngImagePlugin

from ..errors import BadInput, describe
from ..imaging.coordinates import Size
from ..imaging.tiles import strips
from ..picture import Picture, check_size
from ..picture.pil import encoded, from_pil, from_samples, has_deep_gray, to_samples
from .encoders import image_of, write_png, write_tiff
from .high_depth import check_float, is_high_depth, read_samples
from .metadata import Metadata
from .paths import cannot_read, written_whole
from .raw import opened_raw, read_raw
from .suffixes import HEIC, JPEG_QUALITY, NEEDS_EXTRA, RAW, WITHOUT_ALPHA, output_format
from .transfer_curves import as_shown, has_gain_map, refuse_hdr

MAX_PNG_TEXT_BYTES = 64 << 20  # in one chunk. Pillow stops at 1 MB, which graphs and XMP exceed
MAX_GRAY_SPREAD = 1.5 / 255  # between a pixel's channels

_OPTIONS = {
    "JPEG": {"quality": JPEG_QUALITY, "subsampling": 0},
    "WEBP": {"quality": JPEG_QUALITY},
    "PNG": {"compress_level": 4},
}
_NOT_READ = {"EPS"}  # Pillow would start Ghostscript
_DECODE_ERRORS = (OSError, SyntaxError, ValueError, EOFError, struct.error, zlib.error)
_pillow_limits_lock = threading.RLock()


@dataclass(frozen=True)
class Encoding:
    """How a result is written: as its source file was, with the user's two choices."""

    depth: int = 8  # bits a channel: 8 or 16
    profile: bytes | None = None  # ICC
    is_gray: bool = False  # so is the result, unless the edit gave it color
    metadata: Metadata = field(default_factory=Metadata)
    quality: int = JPEG_QUALITY  # of WebP too
    keeps_location: bool = False

    def at(self, dpi: int | None) -> "Encoding":
        return replace(self, metadata=replace(self.metadata, dpi=(dpi, dpi))) if dpi else self


def read_picture(path: Path) -> tuple[Picture, Encoding]:
    """The picture as it is seen, at its full depth."""
    if _is_raw(path):
        samples, metadata = read_raw(path)
        return from_samples(samples), Encoding(16, metadata=metadata)
    with _opened(path) as image:
        is_high = is_high_depth(image)
        metadata = _metadata(image)  # first: Pillow closes a TIFF once it is decoded
        if not is_high or image.format == "PNG":  # a PNG's metadata may follow its pixels
            _load(image)
        if image.mode == "F":
            check_float(image, path)
        picture = from_samples(read_samples(image, path)) if is_high else from_pil(image)
        depth = 16 if is_high or has_deep_gray(image) else 8
        is_gray = Image.getmodebase(image.mode) == "L"
        encoding = Encoding(depth, image.info.get("icc_profile"), is_gray, metadata)
        return as_shown(picture, image), encoding


def read_image(path: Path) -> Image.Image:
    """The file as Pillow decodes it. For masks and thumbnails, where 8 bits are enough."""
    with _opened(path) as image:
        _load(image)
        return image


def check_header(path: Path) -> None:
    """Refuse a file that is not a picture, or is too large, without decoding it."""
    with opened_raw(path) if _is_raw(path) else _opened(path):
        pass


def loss_warning(path: Path) -> str | None:
    """What the file holds beside the one picture that is read."""
    if _is_raw(path):
        return None
    with _opened(path) as image:
        if has_gain_map(image):
            return f"{path.name} has an HDR gain map. It is dropped, and the result is SDR."
        # A phone JPEG's extra frames are previews, and a PSD's are its layers.
        if image.format in ("MPO", "PSD") or not getattr(image, "is_animated", False):
            return None
    return f"{path.name} has several frames or pages, and only the first was read."


def write_picture(
    picture: Picture,
    path: Path,
    encoding: Encoding | None = None,
    texts: Mapping[str, str] | None = None,
) -> None:
    """Written atomically. Only PNG and TIFF hold 16 bits, and only PNG holds `texts`."""
    encoding, name = encoding or Encoding(), output_format(path)
    is_lossless = name in ("PNG", "TIFF")
    samples = to_samples(picture, encoding.depth if is_lossless else 8)
    is_gray = encoding.is_gray and picture.alpha is None and name != "WEBP" and _is_gray(picture)
    samples = samples[..., 1:2] if is_gray else samples
    fits = (encoding.profile or b"")[16:20] == (b"GRAY" if is_gray else b"RGB ")
    profile = encoding.profile if fits else None
    metadata = encoding.metadata if encoding.keeps_location else encoding.metadata.without_place()
    if not is_lossless:
        kept = {"exif": metadata.exif, "xmp": metadata.xmp, "dpi": metadata.dpi}
        options = {key: value for key, value in {**kept, "icc_profile": profile}.items() if value}
        write_image(image_of(samples), path, quality=encoding.quality, **options)
        return
    with written_whole(path) as partial, partial.open("wb") as file:
        if name == "PNG":
            write_png(file, samples, profile, metadata, texts or {})
        else:
            write_tiff(file, samples, profile, metadata)


def write_image(image: Image.Image, path: Path, **options: Any) -> None:
    """Written atomically. `options` are Pillow's."""
    name = output_format(path)
    if name in WITHOUT_ALPHA and image.mode == "RGBA":
        if image.getchannel("A").getextrema()[0] != 255:
            raise BadInput(f"{name} cannot hold this picture's transparency. Write a .png instead.")
        image = image.convert("RGB")
    try:
        # In memory, because Pillow does not notice when a full disk cuts its last write short.
        data = encoded(image, name, **_OPTIONS.get(name, {}) | options)
    except (ValueError, struct.error, OSError) as error:
        raise BadInput(
            f"{name} cannot hold this picture ({describe(error)}). Write a .png instead."
        ) from None
    with written_whole(path) as partial:
        partial.write_bytes(data)


@contextmanager
def _opened(path: Path) -> Iterator[ImageFile.ImageFile]:
    """Its size is checked from the header. Faults met while decoding it become `BadInput`."""
    if remedy := NEEDS_EXTRA.get(path.suffix.lower()):
        raise BadInput(f"{path} cannot be read. {remedy}")
    if path.suffix.lower() in HEIC:
        import pillow_heif

        pillow_heif.register_heif_opener()
    Image.init()
    formats = [name for name in Image.ID if name not in _NOT_READ]
    try:
        # Given a name, Pillow maps an uncompressed TIFF into memory, and scrambles a turned one.
        file = path.open("rb")
    except OSError as error:
        raise cannot_read(path, error) from None
    try:
        with file, _raised_limits(), Image.open(file, formats=formats) as image:
            check_size(Size(*image.size))
            _refuse_camera_raw(image, path)
            refuse_hdr(image, path)
            yield image
    except BadInput:
        raise
    except Image.UnidentifiedImageError:
        raise BadInput(
            f"{path} is not a picture that Loupe reads. "
            "Use a whole PNG, JPEG, WebP or TIFF file, of 8 or 16 bits a channel."
        ) from None
    except _DECODE_ERRORS as error:
        cause = describe(error)
        raise BadInput(f"{path} could not be read ({cause}). Get a whole copy of it.") from None


@contextmanager
def _raised_limits() -> Iterator[None]:
    """Pillow's limits are too low for real files, and its messages offer no remedy."""
    with _pillow_limits_lock:
        before = Image.MAX_IMAGE_PIXELS, PngImagePlugin.MAX_TEXT_CHUNK
        Image.MAX_IMAGE_PIXELS, PngImagePlugin.MAX_TEXT_CHUNK = None, MAX_PNG_TEXT_BYTES
        try:
            yield
        finally:
            Image.MAX_IMAGE_PIXELS, PngImagePlugin.MAX_TEXT_CHUNK = before


def _refuse_camera_raw(image: Image.Image, path: Path) -> None:
    """Most are TIFFs that start with a thumbnail, which Pillow would hand out as the picture."""
    tags = getattr(image, "tag_v2", {})
    if tags.get(ExifTags.Base.NewSubfileType) == 1 or ExifTags.Base.DNGVersion in tags:
        raise BadInput(
            f"{path} is a camera raw file, or starts with a thumbnail. Give it its camera's "
            "ending, such as .dng, or export it as a 16-bit TIFF."
        )


def _load(image: Image.Image) -> None:
    image.load()
    try:
        image.getexif()
    except _DECODE_ERRORS:  # viewers show such a file as it is stored
        image.info.pop("exif", None)


def _metadata(image: Image.Image) -> Metadata:
    try:
        metadata = Metadata.of(image)
        metadata.exif  # noqa: B018 - a tag of the wrong type must fail here, and not at saving
    except (*_DECODE_ERRORS, TypeError):  # damaged metadata does not cost the picture
        return Metadata()
    return metadata


def _is_raw(path: Path) -> bool:
    return path.suffix.lower() in set(RAW) - set(NEEDS_EXTRA)


def _is_gray(picture: Picture) -> bool:
    parts = (picture.rgb[:, rows] for rows in strips(picture.rgb, 2))
    return all(float((part.amax(0) - part.amin(0)).max()) < MAX_GRAY_SPREAD for part in parts)

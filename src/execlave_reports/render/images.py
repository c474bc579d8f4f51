"""Gives WeasyPrint a page's images in forms that PDF/A allows. It reads only `data:` addresses."""

from collections.abc import Collection
from contextlib import closing, suppress
from io import BytesIO
from typing import Any
from xml.etree import ElementTree

from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError
from weasyprint.urls import URLFetcher, URLFetcherResponse

from execlave_reports.render.spelling import spell_text


class ImageFetcher(URLFetcher):  # type: ignore[misc]
    """Whatever a template names, neither the network nor the disk is read."""

    def __init__(self, spelled: Collection[str]) -> None:
        super().__init__(allowed_protocols={"data"})
        self._spelled = spelled

    def fetch(self, url: str, headers: Any = None) -> Any:
        with closing(super().fetch(url, headers)) as response:
            content = response.read()
        with suppress(UnidentifiedImageError):
            content = _in_screen_colours(content)
        if self._spelled and response.content_type == "image/svg+xml":
            drawing = ElementTree.fromstring(content)
            spell_text(drawing, self._spelled)
            content = ElementTree.tostring(drawing)
        return URLFetcherResponse(url, content, response.headers)


def forbid_smoothing(pdf: Any) -> None:
    """PDF/A does. A style sheet would not reach the images inside an SVG."""
    for item in pdf.objects:
        if "Interpolate" in getattr(item, "extra", ()):
            item.extra["Interpolate"] = "false"


def _in_screen_colours(content: bytes) -> bytes:
    """The PDF's colour profile is sRGB, which rules out CMYK. WeasyPrint misreads 16-bit grey."""
    opened = Image.open(BytesIO(content))
    if opened.mode not in ("CMYK", "I;16"):
        return content
    image = ImageOps.exif_transpose(opened)
    if image.mode == "I;16":
        image = image.point(lambda level: level / 257).convert("L")
    elif profile := image.info.get("icc_profile"):
        with suppress(ImageCms.PyCMSError):  # a broken profile is as good as none
            screen = ImageCms.createProfile("sRGB")
            image = (
                ImageCms.profileToProfile(image, BytesIO(profile), screen, outputMode="RGB")
                or image
            )
    out = BytesIO()
    image.convert("RGB").save(out, "PNG", icc_profile=None)
    return out.getvalue()

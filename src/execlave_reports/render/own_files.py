"""The user's logo and templates: reading them, and what a report records of them."""

import hashlib
from base64 import b64encode
from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree

from execlave_reports.errors import ReportsError
from execlave_reports.settings import Page

# Each kind of logo, with its media type and the bytes that such a file has near its start.
IMAGES = {
    ".png": ("image/png", b"\x89PNG"),
    ".jpg": ("image/jpeg", b"\xff\xd8\xff"),
    ".jpeg": ("image/jpeg", b"\xff\xd8\xff"),
    ".svg": ("image/svg+xml", b"<svg"),
}
LOGO_NAMES = frozenset(f"logo{suffix}" for suffix in IMAGES)
LOGO_BYTES = 2_000_000


def take_own_files(page: Page, folder: Path) -> None:
    """Puts the logo in a new report's folder, and refuses templates that would be passed over."""
    if page.templates is not None and not own_templates(page):
        raise ReportsError(
            f"page.templates: {page.templates} is not the full path of a folder with .html or "
            ".css files. Correct the setting."
        )
    if page.logo is not None:
        content = _read_logo(Path(page.logo))
        _require_whole(page.logo, content)
        (folder / _logo_name(page.logo)).write_bytes(content)


def logo_uri(logo: str | None, folder: Path) -> str | None:
    """From the report's own copy, so that the pages can be made again from the folder alone."""
    if logo is None:
        return None
    copy = folder / _logo_name(logo)
    content = b64encode(_read_logo(copy)).decode()
    return f"data:{IMAGES[copy.suffix][0]};base64,{content}"


def own_templates(page: Page) -> dict[str, bytes]:
    """None for a bare name, as report.json holds it: that must not pick up a folder nearby."""
    folder = Path(page.templates or "")
    if not folder.is_absolute():
        return {}
    paths = (path for path in folder.rglob("[!.]*") if path.suffix in (".html", ".css"))
    return {path.relative_to(folder).as_posix(): _read(path, "templates") for path in paths}


def own_templates_digest(page: Page) -> str | None:
    files = sorted(own_templates(page).items())
    joined = b"".join(f"{name}\0".encode() + content + b"\0" for name, content in files)
    return hashlib.sha256(joined).hexdigest() if files else None


def _logo_name(logo: str) -> str:
    return f"logo{Path(logo).suffix.lower()}"


def _read_logo(path: Path) -> bytes:
    content, kind = _read(path, "logo"), IMAGES.get(path.suffix.lower())
    if kind is None or kind[1] not in content[:4096]:
        raise ReportsError(
            f"page.logo: {path} is not the image that its name says, or not of a kind that can be "
            "used. Give a PNG, JPEG or SVG file."
        )
    if len(content) > LOGO_BYTES:
        raise ReportsError(f"page.logo: {path} is over 2 MB. Give a smaller image.")
    return content


def _require_whole(logo: str, content: bytes) -> None:
    """WeasyPrint would leave a damaged logo out, or draw a part of it, in silence."""
    from PIL import Image, ImageFile

    lenient, ImageFile.LOAD_TRUNCATED_IMAGES = ImageFile.LOAD_TRUNCATED_IMAGES, False
    try:
        if _logo_name(logo) == "logo.svg":
            ElementTree.fromstring(content)
        else:
            Image.open(BytesIO(content)).load()
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        raise ReportsError(f"page.logo: {logo} cannot be drawn. Save the image again.") from None
    finally:
        ImageFile.LOAD_TRUNCATED_IMAGES = lenient


def _read(path: Path, setting: str) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise ReportsError(f"page.{setting}: {path}: {error.strerror}. Check the path.") from None

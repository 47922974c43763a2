"""Test that a submission stays within each provider's limits on media blocks."""

import json
import re
import struct

import pytest

import formwright as fw
from formwright.providers.attachments import Attachment
from tests.providers.samples import PDF, PNG, create_inline_file


def create_png(size=0, width=1):
    return create_inline_file(
        "a.png", "image/png", (PNG[:8] + struct.pack(">I4sII", 13, b"IHDR", width, 1)).ljust(size, b"\0")
    )


def create_pdf(size=0):
    return create_inline_file("a.pdf", "application/pdf", PDF.ljust(size, b"\0"))


def get_placeholders(provider, files):
    message = fw.format_submission({"files": files}, provider, "c1")
    return re.findall("<(?:attachment|omitted)[^>]*>", json.dumps(message, default=lambda _: ""))


@pytest.mark.parametrize("provider", [*fw.PROVIDERS, "generic"])
def test_base64_is_never_sent_as_text_by_default(provider):
    file = create_inline_file("a.zip", "application/zip", b"PK" * 1000)
    message = json.dumps(fw.format_submission({"file": file}, provider, "c1"))
    assert len(message) < 400
    assert all(text in message for text in ("a.zip", "application/zip", "2000", "<omitted: this provider takes no"))


@pytest.mark.parametrize(
    ("provider", "create_file", "max_bytes"),
    [
        ("bedrock", create_png, 3_750_000),
        ("bedrock", create_pdf, 4_500_000),
        ("anthropic", create_png, 5 * 2**20 * 3 // 4),
        ("anthropic", lambda size: create_inline_file("a.txt", "text/plain", b"a" * size), 500_000),
    ],
)
def test_file_size_limit_is_exact(provider, create_file, max_bytes):
    oversized_placeholder, largest_placeholder = get_placeholders(
        provider, [create_file(max_bytes + 1), create_file(max_bytes)]
    )
    assert (f"{max_bytes} bytes" in oversized_placeholder, largest_placeholder) == (True, "<attachment 1>")


def test_bedrock_counts_images_and_documents_separately():
    placeholders = get_placeholders("bedrock", [create_png()] * 21 + [create_pdf()] * 6)
    assert [index for index, text in enumerate(placeholders) if "omitted" in text] == [20, 26]
    assert ("20 files" in placeholders[20], placeholders[25]) == (True, "<attachment 25>")


def test_total_size_limit_still_admits_smaller_file():
    first, second, third = get_placeholders("gemini", [create_pdf(7_100_000)] * 2 + [create_pdf()])
    assert (first, "all files together" in second, third) == ("<attachment 1>", True, "<attachment 2>")


@pytest.mark.parametrize(("first_width", "expected_count"), [(2000, 100), (2001, 20), (8000, 20)])
def test_anthropic_image_count_depends_on_dimensions(first_width, expected_count):
    placeholders = get_placeholders("anthropic", [create_png(width=first_width)] + [create_png()] * 110)
    assert sum("attachment" in text for text in placeholders) == expected_count


@pytest.mark.parametrize("provider", ["anthropic", "bedrock"])
def test_image_over_dimension_limit_is_omitted(provider):
    assert "8000 pixels" in get_placeholders(provider, [create_png(width=8001)])[0]


@pytest.mark.parametrize(
    ("mime", "header"),
    [
        ("image/gif", b"GIF89a" + struct.pack("<HH", 9000, 300)),
        ("image/jpeg", b"\xff\xd8\xff\xc4\0\4ab\xff\xc2" + struct.pack(">HBHH", 17, 8, 300, 9000)),
        ("image/webp", b"RIFF....WEBPVP8 .......\x9d\x01\x2a" + struct.pack("<HH", 9000, 300)),
        ("image/webp", b"RIFF....WEBPVP8L....\x2f" + struct.pack("<I", 8999 | 299 << 14)),
        ("image/webp", b"RIFF....WEBPVP8X........" + (8999 | 299 << 24).to_bytes(6, "little")),
    ],
)
def test_dimensions_are_read_from_header(mime, header):
    assert Attachment("a", mime, header).dimensions == (9000, 300)
    assert Attachment("a", mime, header[:4]).dimensions == (0, 0)


@pytest.mark.parametrize(
    ("mime", "data", "expected"),
    [
        ("application/json", b"{}", "<attachment 1>"),
        ("image/jpg", b"\xff\xd8\xff\xe0", "<attachment 1>"),
        ("image/webp", b"RIFF....WAVEfmt ", "<omitted: the file is empty, or its content is not of its type>"),
    ],
)
def test_type_aliases_and_signatures_decide_whether_file_is_attached(mime, data, expected):
    assert get_placeholders("anthropic", [create_inline_file("a", mime, data)]) == [expected]

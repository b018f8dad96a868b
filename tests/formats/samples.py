"""Office files built by hand, and a short notation for blocks."""

import io
import zipfile

import openpyxl

WORD = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)
OPEN_DOCUMENT = " ".join(
    f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for prefix, name in [
        *((name, name) for name in ("office", "text", "style", "table")),
        ("draw", "drawing"),
        ("fo", "xsl-fo-compatible"),
    ]
)
BODY = "Chaque gardien reçoit une lanterne et trois fioles d’huile pour la nuit."


def sketch(blocks):
    """Each block as `kind+level number <title> text`."""
    return [
        " ".join(
            filter(
                None,
                (
                    f"{block.kind}{block.level or ''}",
                    block.number,
                    block.title and f"<{block.title}>",
                    block.text,
                    " | ".join(block.cells),
                ),
            )
        )
        for block in blocks
    ]


def zipped(parts):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content, zipfile.ZIP_STORED if name == "mimetype" else None)
    return buffer.getvalue()


def docx(body, **parts):
    """`parts` are the contents of the other parts of `word/`, by name."""
    files = {"word/document.xml": f"<w:document {WORD}><w:body>{body}</w:body></w:document>"}
    files |= {f"word/{name}.xml": f"<w:{name} {WORD}>{xml}</w:{name}>" for name, xml in parts.items()}
    return zipped(files)


def run(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(text, style="", look="", item=None):
    properties = f'<w:pStyle w:val="{style}"/>' if style else ""
    if item:
        properties += f'<w:numPr><w:ilvl w:val="{item[1]}"/><w:numId w:val="{item[0]}"/></w:numPr>'
    return f"<w:p><w:pPr>{properties}</w:pPr>{text if '<' in text else run(text, look)}</w:p>"


def open_document(body, styles="", kind="text", **parts):
    content = (
        f"<office:document-content {OPEN_DOCUMENT}><office:automatic-styles>{styles}"
        f"</office:automatic-styles><office:body><office:{kind}>{body}</office:{kind}></office:body>"
        "</office:document-content>"
    )
    return zipped({"mimetype": f"application/vnd.oasis.opendocument.{kind}", "content.xml": content, **parts})


def workbook(sheets, adjust=None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if adjust:
        adjust(book)
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()

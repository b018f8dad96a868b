from arbitre_ingest.markup import Link
from formats.samples import BODY, open_document, sketch

LEVELS = (
    '<text:list-level-style-number text:level="1" style:num-format="1" style:num-suffix="."/>'
    '<text:list-level-style-number text:level="2" style:num-format="a" text:display-levels="2"/>'
)


def items(*contents, attributes='text:style-name="L"'):
    inside = "".join(f"<text:list-item>{content}</text:list-item>" for content in contents)
    return f"<text:list {attributes}>{inside}</text:list>"


def test_lists_are_numbered_nested_continued_and_restarted(reading):
    p = "<text:p>Virez.</text:p>"
    body = items(p + items(p, p, attributes="") + p) + p
    body += items(p, attributes='text:style-name="L" text:continue-numbering="true"') + items(p)
    found = reading(
        "a.odt", open_document(body, f'<text:list-style style:name="L">{LEVELS}</text:list-style>')
    )
    assert [line.removesuffix(" Virez.") for line in sketch(found.blocks)] == [
        "item1 1.",
        "item2 1.a",
        "item2 1.b",
        "paragraph1",
        "paragraph",
        "item1 2.",
        "item1 1.",
    ]


def test_headings_take_the_outlines_numbers(reading):
    body = "".join(f'<text:h text:outline-level="{level}">Port</text:h>' for level in (1, 2, 1))
    found = reading("a.odt", open_document(body, f"<text:outline-style>{LEVELS}</text:outline-style>"))
    assert sketch(found.blocks) == ["heading1 1. Port", "heading2 1.a Port", "heading1 2. Port"]


def test_a_bold_paragraph_is_a_heading(reading):
    bold = (
        '<style:style style:name="T" style:family="text"><style:text-properties fo:font-weight="bold"/>'
        "</style:style>"
    )
    section = f'<text:p><text:span text:style-name="T">Port</text:span></text:p><text:p>{BODY}</text:p>'
    found = reading("a.odt", open_document(section * 2, bold))
    assert sketch(found.blocks) == ["heading1 Port", f"paragraph {BODY}"] * 2


def test_notes_frames_and_tables_are_read_but_not_comments_or_contents(reading):
    cells = "".join(
        f"<table:table-cell><text:p>{text}</text:p></table:table-cell>" for text in ("Haute", "1")
    )
    blocks = reading(
        "a.odt",
        open_document(
            "<text:table-of-content><text:p>Port 2</text:p></text:table-of-content>"
            '<text:p>Voir<text:s/><text:bookmark-ref text:ref-name="q">Quais</text:bookmark-ref>'
            "<text:note><text:note-citation>1</text:note-citation><text:note-body><text:p>De jour.</text:p>"
            "</text:note-body></text:note><office:annotation><text:p>à relire</text:p></office:annotation>"
            "<draw:frame><draw:text-box><text:p>Encadré.</text:p></draw:text-box></draw:frame>.</text:p>"
            f"<table:table><table:table-row>{cells}</table:table-row></table:table>"
        ),
    ).blocks
    assert sketch(blocks) == [
        "paragraph Voir Quais[1].",
        "paragraph Encadré.",
        "row Haute | 1",
        "note 1 De jour.",
    ]
    assert blocks[0].markup.links[0] == Link("Quais", "#q")

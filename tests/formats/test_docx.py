import io

import docx as python_docx

from arbitre_ingest.markup import Link
from formats.samples import BODY, docx, paragraph, run, sketch

SAID = f"paragraph {BODY}"


def numbering(*levels, style=""):
    """List 1, and list 2 which starts it again."""
    linked = f'<w:pStyle w:val="{style}"/>' if style else ""
    defined = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{kind}"/>{linked if depth else ""}'
        f'<w:lvlText w:val="{pattern}"/></w:lvl>'
        for depth, (kind, pattern) in enumerate(levels)
    )
    return (
        f'<w:abstractNum w:abstractNumId="7">{defined}</w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="7"/></w:num>'
        '<w:num w:numId="2"><w:abstractNumId w:val="7"/>'
        '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride></w:num>'
    )


def style(identifier, name, inside=""):
    return f'<w:style w:type="paragraph" w:styleId="{identifier}"><w:name w:val="{name}"/>{inside}</w:style>'


def field(instruction, result):
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{m}"/></w:r>' for m in ("begin", "separate", "end")
    )
    return f"{begin}<w:r><w:instrText>{instruction}</w:instrText></w:r>{separate}{result}{end}"


def test_a_document_from_words_own_template(reading):
    document = python_docx.Document()
    document.core_properties.category = "FAQ"
    document.add_heading("Les Phares", 0)
    document.add_paragraph("Version 2.1", "Subtitle")
    document.add_heading("Port", 1)
    for text, name in [("Entrez.", "List Number"), ("De jour", "List Bullet 2"), ("Payez.", "List Number")]:
        document.add_paragraph(text, name)
    table = document.add_table(3, 2)
    for row, cells in zip(table.rows, [("Marée", "Dé"), ("Haute", "1"), ("", "2")], strict=True):
        for cell, text in zip(row.cells, cells, strict=True):
            cell.paragraphs[0].add_run(text).bold = cells[1] == "Dé"
    table.cell(1, 0).merge(table.cell(2, 0))
    document.save(saved := io.BytesIO())
    found = reading("a.docx", saved.getvalue())
    assert found.metadata == {"title": "Les Phares", "edition": "2.1", "kind": "faq"}
    assert sketch(found.blocks) == [
        "paragraph Version 2.1",
        "heading1 Port",
        "item1 1. Entrez.",
        "item2 De jour",
        "item1 2. Payez.",
        "header Marée | Dé",
        "row Haute | 1",
        "row Haute | 2",
    ]


def test_heading_styles_are_known_in_any_language(reading):
    styles = style("berschrift2", "heading 2") + style(
        "Rubrik", "Rubrik", '<w:pPr><w:outlineLvl w:val="2"/></w:pPr>'
    )
    styles += style("Maison", "Maison", '<w:basedOn w:val="Rubrik"/>')
    body = paragraph(BODY) + "".join(
        paragraph("Port", name) for name in ("Titre1", "Titre1", "berschrift2", "Maison")
    )
    found = reading("a.docx", docx(body, styles=styles))
    assert sketch(found.blocks) == [SAID, "heading1 Port", "heading1 Port", "heading2 Port", "heading3 Port"]


def test_automatic_numbers_come_out_as_printed(reading):
    levels = numbering(("decimal", "%1."), ("decimal", "%1.%2"), ("lowerLetter", "%3)"))
    items = [(1, 0), (1, 1), (1, 2), (1, 2), None, (1, 1), (1, 2), (1, 0), (1, 1), (2, 0), (2, 0), (0, 0)]
    found = reading("a.docx", docx("".join(paragraph("Virez.", item=i) for i in items), numbering=levels))
    numbers = ["1.", "1.1", "a)", "b)", None, "1.2", "a)", "2.", "2.1", "1.", "2.", None]
    assert [block.number for block in found.blocks] == numbers


def test_headings_are_numbered_through_their_styles(reading):
    numbered = '<w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr>'
    found = reading(
        "a.docx",
        docx(
            "".join(paragraph("Port", f"Titre{level}") for level in (1, 1, 2)),
            styles=style("Titre1", "heading 1", numbered) + style("Titre2", "heading 2", numbered),
            numbering=numbering(("upperRoman", "Partie %1"), ("decimal", "%1.%2"), style="Titre2"),
        ),
    )
    assert sketch(found.blocks) == ["heading1 Partie I Port", "heading1 Partie II Port", "heading2 II.1 Port"]


def test_without_styles_size_and_weight_make_the_headings(reading):
    lines = [("Les Phares", '<w:sz w:val="56"/>'), ("Port", '<w:sz w:val="32"/>'), ("Quais :", "<w:b/>")]
    lines += [(BODY, ""), ("Large", '<w:sz w:val="32"/>'), ("Pas gras", '<w:b w:val="0"/>'), (BODY, "")]
    found = reading("a.docx", docx("".join(paragraph(text, look=look) for text, look in lines)))
    assert found.metadata == {"title": "Les Phares"}
    assert sketch(found.blocks) == [
        "heading2 Port",
        "heading3 Quais",
        SAID,
        "heading2 Large",
        "paragraph Pas gras",
        SAID,
    ]


def test_a_table_of_contents_is_left_out_even_without_its_styles(reading):
    contents = paragraph(field(r'TOC \o "1-3"', f"{run('Port 2')}</w:p><w:p>{run('Large 3')}"))
    body = paragraph("Sommaire") + contents + paragraph("Nuit 4", "TM1") + paragraph("Port", "Titre2")
    assert sketch(reading("a.docx", docx(body)).blocks) == ["heading2 Port"]


def test_footnotes_close_their_section_and_references_are_links(reading):
    call = '<w:r><w:footnoteReference w:id="5"/></w:r>'
    body = paragraph(run("Voir ") + field(r" REF _Ref1 \r \h ", run("2.1")) + call) + paragraph(BODY)
    body += paragraph(f'<w:bookmarkStart w:name="_Ref1"/>{run("Large")}', "Titre1")
    notes = f'<w:footnote w:id="5">{paragraph("Sauf de nuit.")}</w:footnote>'
    blocks = reading("a.docx", docx(body, footnotes=notes)).blocks
    assert sketch(blocks) == ["paragraph Voir 2.1[1]", SAID, "note 1 Sauf de nuit.", "heading1 Large"]
    assert blocks[0].markup.links == (Link("2.1", "#_Ref1"), Link("[1]", "#^1"))
    assert [block.markup.anchors for block in blocks[2:]] == [("^1",), ("_Ref1",)]


def test_only_what_word_shows_is_read_and_only_once(reading):
    box = f"<w:txbxContent>{paragraph('Encadré.')}</w:txbxContent>"
    text = (
        f"{run('Prenez ')}<w:del>{run('trois')}</w:del><w:ins>{run('deux')}</w:ins>{run('x', '<w:vanish/>')}"
    )
    text += f"<w:r><mc:AlternateContent><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"
    found = reading("a.docx", docx(paragraph(f"{text}</mc:AlternateContent></w:r>")))
    assert sketch(found.blocks) == ["paragraph Prenez deux", "paragraph Encadré."]


def test_a_list_without_an_id_numbers_nothing(reading):
    damaged = numbering(("decimal", "%1.")).replace(' w:numId="1"', "")
    assert sketch(reading("a.docx", docx(paragraph(BODY), numbering=damaged)).blocks) == [SAID]


def test_struck_words_are_marked(reading):
    text = run("Prenez ") + run("trois", "<w:strike/>") + run(" deux.")
    assert sketch(reading("a.docx", docx(paragraph(text))).blocks) == [
        "paragraph Prenez [barré : trois] deux."
    ]


def test_under_a_lone_heading_capitals_and_bold_lines_with_a_colon_are_headings(reading):
    lines = [paragraph("EN MER"), paragraph("Le vent :", look="<w:b/>"), paragraph("AU PORT")]
    body = paragraph("Les Phares", "Heading1") + "".join(paragraph(BODY) + line for line in lines)
    blocks = reading("a.docx", docx(body + paragraph(BODY))).blocks
    assert [block.text for block in blocks[1:] if block.kind == "heading"] == ["EN MER", "Le vent", "AU PORT"]


def test_a_question_that_looks_like_the_chapters_is_one(reading):
    large = '<w:sz w:val="32"/>'
    lines = [("En mer", large), ("Qui gagne ?", large), ("Et à deux ?", "<w:b/>"), ("Variantes", large)]
    body = "".join(paragraph(text, look=look) + paragraph(BODY) for text, look in lines)
    assert sketch(reading("a.docx", docx(body)).blocks)[::2] == [
        "heading1 En mer",
        "heading1 Qui gagne ?",
        "question Et à deux ?",
        "heading1 Variantes",
    ]

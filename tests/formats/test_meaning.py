"""What a file displays is what is read."""

import datetime
import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

from arbitre_ingest.anticipated.entries import parse
from arbitre_ingest.read.data.number_formats import displayed
from arbitre_ingest.read.markdown import read_markdown
from arbitre_kb.cards.fields import number
from club import rows, run_json
from club import run as command
from formats.samples import docx, open_document, paragraph, run, sketch, workbook, zipped

MATH = 'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"'
NUMBERING = (
    '<w:abstractNum w:abstractNumId="1"><w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="{}"/>'
    '<w:lvlText w:val="{}"/></w:lvl></w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="1"/></w:num>'
)
CARDS = [["Nom", "Coût", "Texte"], ["Vigie", 2, "Regardez la carte du dessus."]]


def m(name, *children):
    content = (child if "<" in child else f"<m:r><m:t>{child}</m:t></m:r>" for child in children)
    return f"<m:{name} {MATH}>{''.join(content)}</m:{name}>"


def field(instruction, form=""):
    return (
        f'<w:r><w:fldChar w:fldCharType="begin">{form}</w:fldChar></w:r><w:r><w:instrText>{instruction}'
        '</w:instrText></w:r><w:r><w:fldChar w:fldCharType="end"/></w:r>'
    )


def item(content, mark=""):
    return f'<w:p><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr><w:rPr>{mark}</w:rPr></w:pPr>{content}</w:p>'


def words(found):
    return [line.removeprefix("paragraph ") for line in sketch(found.blocks)]


HALF = m("f", m("num", "1"), m("den", "2"))
FLOOR = '<m:dPr><m:begChr m:val="⌊"/><m:endChr m:val="⌋"/></m:dPr>'


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (m("oMath", "3", HALF), "3 1/2"),
        (m("oMath", m("d", FLOOR, m("e", m("f", m("num", "or-1"), m("den", "3"))))), "⌊(or-1)/3⌋"),
        (m("oMath", m("sSup", m("e", "2"), m("sup", "n+1")), "+", m("rad", m("e", "9"))), "2^(n+1)+√9"),
        (run("10") + run("2", '<w:vertAlign w:val="superscript"/>'), "10²"),
        (run("1") + run("er", '<w:vertAlign w:val="superscript"/>'), "1er"),
        (run("dé ") + run("£", '<w:rFonts w:ascii="Symbol"/>') + run(" 3"), "dé ≤ 3"),
        (run("\uf0e0", '<w:rFonts w:ascii="Wingdings"/>') + run(" port"), "→ port"),
        (run("1 ") + '<w:r><w:sym w:font="Webdings" w:char="F059"/></w:r>', "1 ◆"),
        (run("six", "<w:dstrike/>") + run(" cinq", '<w:strike w:val="false"/>'), "[barré : six] cinq"),
        (field('SYMBOL 177 \\f "Symbol"') + run("1"), "±1"),
        (field("EQ \\f(1;4)") + run(" de tour"), "1/4 de tour"),
        (
            field("FORMCHECKBOX", "<w:ffData><w:checkBox><w:checked/></w:checkBox></w:ffData>")
            + run(" Nuit"),
            "☒ Nuit",
        ),
        (
            f"<w:r><w:ruby><w:rt>{run('hyo')}</w:rt><w:rubyBase>{run('兵')}</w:rubyBase></w:ruby></w:r>",
            "兵 (hyo)",
        ),
        (f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr>{run('Cliquez ici')}</w:sdt>{run('Nuit')}", "Nuit"),
        (
            run("2 ") + "<w:r><mc:AlternateContent><mc:Choice><w:new/></mc:Choice><mc:Fallback><w:t>⚓</w:t>"
            "</mc:Fallback></mc:AlternateContent></w:r>",
            "2 ⚓",
        ),
    ],
)
def test_word_text(reading, content, expected):
    assert words(reading("a.docx", docx(paragraph(content)))) == [expected]


def test_word_counts_items_with_its_changes_accepted(reading):
    body = (
        item(f"<w:moveFrom>{run('Ramez.')}</w:moveFrom>", "<w:moveFrom/>")
        + item(run("Hissez "), "<w:del/>")
        + item(run("la voile."))
        + item(run("Dormez.", "<w:vanish/>"), "<w:vanish/>")
        + item(f"<w:moveTo>{run('Ramez.')}</w:moveTo>", "<w:moveTo/>")
    )
    found = reading("a.docx", docx(body, numbering=NUMBERING.format("decimal", "%1.")))
    assert words(found) == ["item1 1. Hissez la voile.", "item1 2. Ramez."]


@pytest.mark.parametrize(
    ("style", "expected"),
    [("ordinal", ["1er", "2e"]), ("ordinalText", ["Premier", "Deuxième"]), ("cardinalText", ["Un", "Deux"])],
)
def test_word_numbers_in_words(reading, style, expected):
    found = reading("a.docx", docx(item(run("tour")) * 2, numbering=NUMBERING.format(style, "%1")))
    assert [block.number for block in found.blocks] == expected


def test_word_rows_that_are_deleted_or_are_no_header(reading):
    def row(properties, *cells):
        content = "".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in cells)
        return f"<w:tr><w:trPr>{properties}</w:trPr>{content}</w:tr>"

    table = row('<w:tblHeader w:val="0"/>', "Sel", "2") + row("<w:del/>", "Thé", "9") + row("", "Riz", "3")
    assert words(reading("a.docx", docx(f"<w:tbl>{table}</w:tbl>"))) == ["row Sel | 2", "row Riz | 3"]


def test_a_footnotes_link_is_in_its_own_relationships(reading):
    link = f'<w:hyperlink r:id="r1">{run("le site")}</w:hyperlink>'
    file = docx(
        paragraph(f'{run("Voir")}<w:r><w:footnoteReference w:id="2"/></w:r>'),
        footnotes=f'<w:footnote w:id="2">{paragraph(link)}</w:footnote>',
    )
    relations = '<Relationships><Relationship Id="r1" Target="https://example.org/{}"/></Relationships>'
    parts = {f"word/_rels/{name}.xml.rels": relations.format(name) for name in ("document", "footnotes")}
    [_, note] = reading("a.docx", zipped(unzipped(file) | parts)).blocks
    assert note.markup.links[0].href == "https://example.org/footnotes"


def test_an_object_that_cannot_be_read_is_reported(reading):
    content = f'{run("La prime vaut ")}<w:r><w:object><o:OLEObject xmlns:o="urn:o"/></w:object></w:r>'
    [finding] = reading("a.docx", docx(paragraph(content))).findings
    assert (finding.topic, finding.subject) == ("object_not_read", "La prime vaut")


def unzipped(file):
    archive = zipfile.ZipFile(io.BytesIO(file))
    return {name: archive.read(name) for name in archive.namelist()}


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (
            '<text:section text:is-hidden="true"><text:p>Non.</text:p></text:section><text:p>Oui.</text:p>',
            "Oui.",
        ),
        ('<text:p>Non.<text:hidden-paragraph text:is-hidden="true"/></text:p><text:p>Oui.</text:p>', "Oui."),
        ('<text:p><text:hidden-paragraph text:is-hidden="false"/>Oui.</text:p>', "Oui."),
        ('<text:p>Oui<text:hidden-text text:is-hidden="true"> et non</text:hidden-text>.</text:p>', "Oui."),
        ('<text:p>2<text:span text:style-name="up">3</text:span></text:p>', "2³"),
        ('<text:p>dé <text:span text:style-name="sign">³</text:span> 4</text:p>', "dé ≥ 4"),
        (
            '<text:p>Soit <draw:frame><draw:object><math xmlns="urn:m"><mfrac><mn>1</mn><mn>3</mn></mfrac>'
            "<annotation>1 over 3</annotation></math></draw:object></draw:frame>.</text:p>",
            "Soit 1/3.",
        ),
    ],
)
def test_open_document_text(reading, body, expected):
    styles = "".join(
        f'<style:style style:family="text" style:name="{name}"><style:text-properties {look}/></style:style>'
        for name, look in [("up", 'style:text-position="33% 58%"'), ("sign", 'style:font-name="Symbol"')]
    )
    assert words(reading("a.odt", open_document(body, styles))) == [expected]


@pytest.mark.parametrize(
    ("value", "code", "expected"),
    [
        (2, "+0;-0;0", "+2"), (-2, "+0;-0;0", "-2"), (0, '+0;-0;"—"', "—"), (3, '0"+"', "3+"),
        (0.5, "# ?/?", "1/2"), (2.25, "# ?/?", "2 1/4"), (2, "# ?/?", "2"), (0.5, "?/8", "4/8"),
        (50, '0"%"', "50%"), (0.125, "0.0%", "12.5 %"), (2.5, "0", "3"), (-0.2, "0", "0"), (7, "000", "007"),
        (1500, "#,##0", "1 500"), (1500, '0.0,"k"', "1.5k"), (6, '"D"0', "D6"), (206, "0-00", "2-06"),
        (1, '[=1]0" dé";0" dés"', "1 dé"), (-4, "[Red]0;[Blue](0)", "(4)"), (9, ";;;", ""),
        (4, 'General" cases"', "4 cases"), (3, "0.00 [$€-40C]", "3.00 €"), (12000, "0.0E+00", "1.2E+04"),
        (1 / 48, "h:mm", "0:30"), (1 / 16, '[mm]" min"', "90 min"), (45328, "m-d", "2-6"),
        (45328, "mm/dd/yy", "2024-02-06"), (45328, "mmmm yyyy", "février 2024"), ("sel", '"1 "@', "1 sel"),
    ],
)  # fmt: skip
def test_number_formats(value, code, expected):
    assert displayed(value, code) == expected


@given(
    st.floats(allow_nan=False, allow_infinity=False),
    st.lists(st.sampled_from([*'0#?.,%/@; 8"\\_[]ymdhs', "E+", "[h]", "[<1]", "AM/PM", "General"])).map(
        "".join
    ),
)
def test_no_format_code_fails(value, code):
    assert len(displayed(value, code)) < 2000


@given(st.integers(-(10**12), 10**12), st.sampled_from(["0", "#,##0", "+0;-0", "General", "0000"]))
def test_a_whole_number_keeps_its_value(value, code):
    assert int(displayed(value, code).replace(" ", "")) == value


def test_a_workbook_is_read_as_it_is_displayed(reading):
    def adjust(book):
        sheet = book["a"]
        sheet["C2"] = CellRichText("Gagnez ", TextBlock(InlineFont(strike=True), "deux"), " trois écus.")
        sheet["C3"].font = Font(strike=True)
        sheet.merge_cells("B2:B3")
        sheet.row_dimensions[4].hidden = sheet.column_dimensions["D"].hidden = True

    table = [
        ["Nom", "Coût", "Texte", "Avis"],
        ["Vigie", 2, "", "trop forte"],
        ["Mousse", None, "Ramez."],
        ["Kraken", 9, "Coulez."],
        ["Pilote", "=1+1", "Virez de bord."],
    ]
    found = reading("a.xlsx", workbook({"a": table}, adjust))
    assert [(card.title, card.text, card.markup.fields) for card in found.blocks] == [
        ("Vigie", "Gagnez [barré : deux] trois écus.", (("Coût", "2"),)),
        ("Mousse", "[barré : Ramez.]", (("Coût", "2"),)),
        ("Pilote", "Virez de bord.", ()),
    ]
    assert [(each.topic, each.line) for each in found.findings] == [
        ("hidden_cells", 1),
        ("uncomputed_formulas", 5),
    ]


def test_a_strict_workbook_reads_like_any_other(reading):
    def with_iso_dates(book):
        book.iso_dates = True

    table = [[*CARDS[0], "Parue"], [*CARDS[1], datetime.date(2024, 3, 1)]]
    parts = {
        name: xml.replace(
            b"schemas.openxmlformats.org/spreadsheetml/2006", b"purl.oclc.org/ooxml/spreadsheetml"
        ).replace(b"schemas.openxmlformats.org/officeDocument/2006", b"purl.oclc.org/ooxml/officeDocument")
        for name, xml in unzipped(workbook({"a": table}, with_iso_dates)).items()
    }
    assert reading("a.xlsx", zipped(parts)).blocks == reading("b.xlsx", workbook({"a": table})).blocks


def test_a_second_sheet_leaves_a_card_list_what_it_is(empty_folder):
    notes = [[f"La version {version} change un coût."] for version in range(4)]
    (empty_folder / "phares.xlsx").write_bytes(workbook({"Base": CARDS, "Notes": notes}))
    command("build", "phares.xlsx")
    assert rows("select kind from documents") == [("supplement",)]
    assert run_json("check") == {"findings": []}


def test_an_open_document_sheet_is_read_as_it_is_displayed(reading):
    def row(*cells, state="visible"):
        return f'<table:table-row table:visibility="{state}">{"".join(cells)}</table:table-row>'

    def cell(text, more=""):
        return f"<table:table-cell {more}><text:p>{text}</text:p></table:table-cell>"

    table = (
        row(cell("Vent"), cell("+2", 'table:number-rows-spanned="2"'))
        + row(cell("Houle", 'table:style-name="old"'), "<table:covered-table-cell/>")
        + row(cell("Brume"), cell("9"), state="collapse")
        + row(cell("Calme"), '<table:table-cell office:value="0"/>', state="filter")
    )
    style = (
        '<style:style style:family="table-cell" style:name="old">'
        '<style:text-properties style:text-line-through-style="solid"/></style:style>'
    )
    found = reading("a.ods", open_document(f"<table:table>{table}</table:table>", style, "spreadsheet"))
    assert words(found) == ["row Vent | +2", "row [barré : Houle] | +2", "row Calme | 0"]


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ('<p>Oui<span style="display: none"> et non</span>.</p><p hidden>Non.</p>', ["Oui."]),
        ("<style>.old{display:none}</style><p class=old>Non.</p><p>Oui.</p>", ["Oui."]),
        ("<style>@media print{a{content:''}.web{display:none}}</style><p class=web>Oui.</p>", ["Oui."]),
        ("<style>.r{display:none}:checked + .r{display:block}</style><p class=r>Oui.</p>", ["Oui."]),
        ('<style>.m::before{content:"\\2212"}</style><p>Soit <b class=m>1</b>.</p>', ["Soit −1."]),
        ('<p>Soit 2<span style="vertical-align:super">3</span> ou D<sub>6</sub>.</p>', ["Soit 2³ ou D₆."]),
        ("<p>Soit <math><mn>2</mn><mfrac><mn>1</mn><mn>2</mn></mfrac></math>.</p>", ["Soit 2 1/2."]),
        ('<p>Un dé <font face="Symbol">£</font> 2.</p>', ["Un dé ≤ 2."]),
        ("<ol reversed><li>Or.<li>Sel.</ol>", ["item1 2. Or.", "item1 1. Sel."]),
    ],
)
def test_web_page_text(reading, page, expected):
    assert words(reading("a.html", page)) == expected


def test_a_block_that_a_script_may_show_is_read_and_reported(reading):
    found = reading("a.html", f"<script></script><p>{'Oui. ' * 50}</p><p hidden>Une vieille règle.</p>")
    assert (words(found)[1], found.findings[0].topic) == ("Une vieille règle.", "hidden_text")


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Soit 2*3 puis 1d6*10, (a+b)*2 et 2*X ou 3*Y.", ["Soit 2*3 puis 1d6*10, (a+b)*2 et 2*X ou 3*Y."]),
        ("*Lancez 2*3 dés* au 1*er* tour, ou *2*d6.", ["Lancez 2*3 dés au 1er tour, ou 2d6."]),
        (">5 : gagné.", [">5 : gagné."]),
        ("+ 2 en mer\n- 1 à quai", ["item1 +2 en mer", "item1 -1 à quai"]),
        ("- 2 dés\n- 1 pion", ["item1 2 dés", "item1 1 pion"]),
        ("[Vitesse]: 1/2", ["[Vitesse]: 1/2"]),
        ("Soit $2\\frac{1}{2}$ ou $\\frac14$.", ["Soit 2 1/2 ou 1/4."]),
        ('Oui<span style="display:none"> et non</span>. %% à revoir %%', ["Oui."]),
        ("1. Or.\n2. - Sel.", ["item1 1. Or.", "item1 2. Sel."]),
        ("- | A | B |\n  |---|---|\n  | 1 | 2 |", ["header A | B", "row 1 | 2"]),
        (
            "Dé   Vent\n---- ------\n1-3  Calme\n     Brume",
            ["header Dé | Vent", "row 1-3 | Calme", "row  | Brume"],
        ),
        ("Dé   Vent\n-----------\n1-3  Calme", ["header Dé | Vent", "row 1-3 | Calme"]),
        ("--- ---\n1   Sel\n2   Riz\n--- ---\nPuis jouez.", ["row 1 | Sel", "row 2 | Riz", "Puis jouez."]),
        (
            "---- ---- ----\n**Nom**      **Prix**\nGrand filet de pêche      2\n---- ---- ----",
            ["header Nom | Prix", "row Grand filet de pêche | 2"],
        ),
        (
            "------------\nDé  Vent\n--- --------\n1   Grand\n    frais\n\n2   Calme\n------------",
            ["header Dé | Vent", "row 1 | Grand frais", "row 2 | Calme"],
        ),
        ("Prix :\nNom   Or\nSel   2\nRiz   10", ["Prix :", "header Nom | Or", "row Sel | 2", "row Riz | 10"]),
        ("```\nNom\tOr\nSel\t2\nRiz\t3\n```", ["header Nom | Or", "row Sel | 2", "row Riz | 3"]),
        (
            "+---+-------+\n| D | Vent  |\n+===+=======+\n| 1 | Grand |\n|   | frais |\n+---+-------+\n"
            "| 2 | Calme |\n+---+-------+",
            ["header D | Vent", "row 1 | Grand frais", "row 2 | Calme"],
        ),
        (
            "Ramez.  Puis\nvirez.  Puis\nhalez la corde.  Fin.",
            ["Ramez. Puis virez. Puis halez la corde. Fin."],
        ),
        ("1.  La mer\n----------\nOn y rame.", ["item1 1. La mer", "On y rame."]),
        ("La  mer\n-------\nOn y rame.", ["heading2 La mer", "On y rame."]),
    ],
)
def test_markdown_text(source, expected):
    assert [" ".join(line.split()) for line in words(read_markdown(source))] == [
        " ".join(each.split()) for each in expected
    ]


@given(
    st.lists(st.lists(st.sampled_from(["---", "==", " ", "   ", "\t", "sel", "7"])).map("".join), max_size=8)
)
def test_an_aligned_table_loses_no_word(lines):
    source = "\n".join(lines)
    text = " ".join(block.wording for block in read_markdown(source).blocks)
    assert (text.count("sel"), text.count("7")) == (source.count("sel"), source.count("7"))


def test_a_sheets_group_labels_are_no_title_and_its_columns_are_all_kept(reading):
    found = reading("a.csv", 'Carte,,Valeurs,\nNom,Type,Position,Vitesse\nVigie,Allié,Proue,="1/2"')
    assert found.metadata == {}
    assert found.blocks[-1].markup.fields == (("Type", "Allié"), ("Position", "Proue"), ("Vitesse", "1/2"))


def test_a_number_with_thousands_is_a_number():
    assert number(displayed(1200, "#,##0")) == 1200


def test_anticipated_questions_as_people_type_them():
    entries, findings = parse('{"format": 1.0}\n{"question": "Qui joue ?", "at": "Le plus âgé",}')
    assert ([entry.at for entry in entries], findings) == (["Le plus âgé"], [])


def test_a_formula_that_cannot_be_parsed_is_reported_and_the_rest_is_read(reading):
    link = 'xmlns:xlink="http://www.w3.org/1999/xlink" xlink:href="./Objet"'
    body = f"<text:p>La prime vaut <draw:frame><draw:object {link}/></draw:frame></text:p>"
    found = reading("a.odt", open_document(body, **{"Objet/content.xml": "<!DOCTYPE math><math/>"}))
    assert (words(found), found.findings[0].topic) == (["La prime vaut"], "object_not_read")

import pytest

from arbitre_ingest.markup import Link
from arbitre_ingest.read.web.html import html_blocks
from formats.samples import BODY, sketch

P = f"<p>{BODY}</p>"
SAID = f"paragraph {BODY}"


@pytest.mark.parametrize(
    ("fragment", "expected"),
    [
        ("Donnez à <joueur> 2 <i>fioles</i> si x < 3", ["paragraph Donnez à <joueur> 2 fioles si x < 3"]),
        ("Visez <a votre choix>.", ["paragraph Visez <a votre choix>."]),
        (
            "<ul><li>■ Jouer<ul><li>o Poser</li></ul>puis finir</li></ul>",
            ["item1 Jouer", "item2 Poser", "paragraph1 puis finir"],
        ),
        ("<ol type=a start=2><li>Un<li value=5>Deux</ol>", ["item1 b. Un", "item1 e. Deux"]),
        ("<ul><li><div>4.2.</div><p>Virez.</p></li></ul>", ["item1 4.2. Virez."]),
        ("<p><span>4.2</span>Virez.</p>", ["paragraph 4.2 Virez."]),
        ("Virez de<br>bord.<br>Puis filez.", ["paragraph Virez de bord.", "paragraph Puis filez."]),
        ('Payez <img alt="huile"><img alt="a.png">.', ["paragraph Payez [huile]."]),
        ("Oui<script>non()</script><!-- non -->.", ["paragraph Oui."]),
        (
            "<table><tr><th>Marée<th>Dé<tr><td rowspan=2>Haute<td>1<tr><td>2</table>",
            ["header Marée | Dé", "row Haute | 1", "row Haute | 2"],
        ),
        (
            "<table><tr><td>Question<td>Réponse<tr><td>Et la nuit ?<td>Non.</table>",
            ["question Et la nuit ?", "paragraph Non."],
        ),
        (
            "<table><tr><td>Logo<td><h2>Port</h2><p>Entrez.</table>",
            ["paragraph Logo", "heading2 Port", "paragraph Entrez."],
        ),
        ("Prenez <s>trois </s>deux.", ["paragraph Prenez [barré : trois] deux."]),
        ("<table>Dés<tr><td>1</td><td>2</td></tr></table>", ["paragraph Dés", "row 1 | 2"]),
        ("", []),
    ],
)
def test_fragments(fragment, expected):
    assert sketch(html_blocks(fragment)) == expected


def test_anchors_links_and_bold_runs_are_kept():
    (block,) = html_blocks(
        '<a name="n"></a><p id="p"><b>Feu</b> <b>fixe</b> : <a href="#mar%C3%A9e">marée</a>, '
        '<a href="javascript:x()">ici</a></p>'
    )
    assert block.markup.anchors == ("n", "p")
    assert block.markup.links == (Link("marée", "#marée"),)
    assert block.markup.strong == ("Feu fixe",)


def test_a_wiki_page_loses_its_site_and_keeps_a_section_named_like_it(reading):
    found = reading(
        "a.html",
        '<title>Les Phares — Wiki du club</title><nav><a href="/">Accueil</a></nav><div id="mw-content-text">'
        '<div id="toc"><h2>Sommaire</h2><a href="#Port">Port</a></div>'
        f'<h2>Port<span class="mw-editsection">[modifier]</span></h2>{P}'
        f'<div id="navigation"><h2>Navigation<a href="#navigation">¶</a></h2>{P}</div></div><p>Mentions</p>',
    )
    assert sketch(found.blocks) == ["heading2 Port", SAID, "heading2 Navigation", SAID]
    assert found.metadata == {"title": "Les Phares"}


def test_a_page_without_landmarks_loses_its_menus(reading):
    page = f'<a href="a.html">Accueil</a> | <a href="b.html">Forum</a>{P}<footer>Le club</footer>'
    assert sketch(reading("a.htm", page).blocks) == [SAID]


def test_a_google_docs_export_has_its_headings_numbers_and_links(reading):
    found = reading(
        "a.html",
        "<style>ol{list-style-type:none}.c1{font-weight:700;font-size:16pt}"
        '.lst-kix_x-0>li:before{content:"" counter(k0,decimal) ". "}'
        '.lst-kix_x-1>li:before{content:"" counter(k0,decimal) "." counter(k1,lower-latin) ") "}</style>'
        f'<p class="title">Les Phares</p><p><span class="c1">Port</span></p>{P}'
        '<ol class="lst-kix_x-0" start="3"><li>Entrez.</li></ol><ol class="lst-kix_x-1" start="1"><li>'
        '<a href="https://www.google.com/url?q=https://example.org/a&amp;sa=D">Payez.</a></li></ol>',
    )
    assert sketch(found.blocks) == ["heading1 Port", SAID, "item1 3. Entrez.", "item2 3.a) Payez."]
    assert found.blocks[-1].markup.links == (Link("Payez.", "https://example.org/a"),)
    assert found.metadata["title"] == "Les Phares"


def test_a_rulebook_that_is_one_list_has_chapters(reading):
    chapters = "".join(
        f"<li>{n}. {title}<ul><li>{n}.1. Virez.</li></ul></li>"
        for n, title in enumerate(["Port", "Large"], 1)
    )
    assert sketch(reading("a.html", f"<ul>{chapters}</ul>").blocks) == [
        "heading1 1. Port",
        "item1 1.1. Virez.",
        "heading1 2. Large",
        "item1 2.1. Virez.",
    ]


@pytest.mark.parametrize(
    "entry",
    [
        "<details><summary>Et la nuit ?</summary>Non.</details>",
        "<dl><dt>Et la nuit ?<dd>Non.</dl>",
        "<p><b>Et la nuit ?</b><br>Non.</p>",
        '<button aria-expanded="false"><b>Et la nuit ?</b></button><div style="display:none">Non.</div>',
    ],
)
def test_a_question_stays_with_its_answer(reading, entry):
    assert sketch(reading("a.html", P + entry).blocks) == [SAID, "question Et la nuit ?", "paragraph Non."]


TITLES = ["Port", "Large", "Nuit"]
SECTIONS = "".join(f'<h2 id="{title}">{title}</h2>{P * 3}' for title in TITLES)
LINKS = "<ul>" + "".join(f'<li><a href="#{title}">{title}</a>' for title in TITLES) + "</ul>"


@pytest.mark.parametrize(
    "contents",
    [LINKS, "<h3>Sommaire</h3><p>I. Port<p>II. Large", "<p>Port .... 2<p>Large .... 2<p>Nuit .... 5"],
)
def test_a_table_of_contents_is_not_content(reading, contents):
    assert sketch(reading("a.html", contents + SECTIONS).blocks) == sketch(reading("b.html", SECTIONS).blocks)


@pytest.mark.parametrize("opening", [f"<p>Trois phases :</p>{LINKS}", "<p>Port 12<p>Large 4<p>Nuit 9"])
def test_a_list_that_names_the_sections_is_content(reading, opening):
    assert "Large" in " ".join(sketch(reading("a.html", opening + SECTIONS).blocks[:3]))


def test_emphasis_makes_no_heading(reading):
    lines = ["Attention", "Ne jouez jamais deux fois.", "Durée : 30 minutes"]
    page = (
        P
        + "".join(f"<p><b>{line}</b></p>{P}" for line in lines)
        + "<p><b>Un<p><b>Deux<p><b>Trois</b></b></b>"
        + P
    )
    assert {block.kind for block in reading("a.html", page).blocks} == {"paragraph"}


def test_an_old_page_is_read_through_its_fonts_and_unclosed_tags(reading):
    page = '<meta charset="iso-8859-1">' + "<font>" * 300 + f'<font size="+2">Marée</font><br><br>{BODY}<hr>'
    found = reading("a.html", f"{P}{page}".encode("cp1252"))
    assert sketch(found.blocks) == [SAID, "heading1 Marée", SAID]


def test_a_page_cut_short_is_reported(reading):
    assert "truncated" in reading("a.html", f"<head></head><body>{P}<p>Puis le na").findings[0].message


def test_a_class_can_name_a_heading(reading):
    page = f'<div class="rule-title">Port</div>{P}<p class="titre2">Large</p><div class="titre">{P}</div>'
    assert sketch(reading("a.html", page).blocks) == ["heading1 Port", SAID, "heading1 Large", SAID]


def test_a_title_and_its_subtitle_head_no_section(reading):
    found = reading("a.html", f"<h1>Les Phares</h1><h3>Règles, version 2</h3>{SECTIONS}")
    assert found.metadata["title"] == "Les Phares"
    assert sketch(found.blocks)[:2] == ["paragraph Règles, version 2", "heading2 Port"]

"""What site generators, wikis and hasty authors add to Markdown, brought back to the standard."""

import re

_DIRECTIVE_LINE = re.compile(
    r"^[ \t]*+(?:\[{1,2}_?(?i:toc)_?\]{1,2}|\\(?:page|column|newpage|pagebreak)|:{3,}|\{\{[\w,]{0,40}|\}\}"
    r"|import [^\n]{1,200} from ['\"][^\n]{1,200})[ \t]*$",
    re.MULTILINE,
)
# In a sentence, a template's tag may be the author's own text.
_TEMPLATE_TAG = re.compile(
    r"^[ \t]*+(?:\{%[^{}\n]{1,300}%\}|\{\{[<%][^{}\n]{1,300}\}\})[ \t]*$|(?<![`\\])\{: ?[.#][^{}\n]{1,100}\}",
    re.MULTILINE,
)
_ADMONITION = re.compile(r"^(?::{3,}+|!!!|\?\?\?\+?) ?([a-z]{3,12})\b(.{0,200})$", re.MULTILINE)
_TIGHT_HEADING = re.compile(r"^(#{1,6})(?=[A-ZÀ-ÖØ-ÞŒ][^#\n]{2,80}#*$)", re.MULTILINE)
_SPACED_HEADING = re.compile(r"^#{1,6} ", re.MULTILINE)
_WIKI_LINK = re.compile(r"(?<![\\\[])(!?)\[\[(?:[^\[\]|\n]{1,100}\|)?([^\[\]|\n]{1,100})\]\](?![(\]])")
_WIKI_PICTURE = re.compile(
    r"!\[\[([^\[\]|<>\n]{1,100}\.(?i:png|jpe?g|gif|webp|svg))(?:\|[^\[\]\n]{0,100})?\]\]"
)
_WIKI_COMMENT = re.compile(r"(?<!\S)%%[^%]{1,2000}%%(?!\S)")
# At the start of a line, Markdown would take these signs for a quotation and for bullets.
_COMPARISON = re.compile(r"^([ \t]*+(?:[-*] )?)>(?=\d(?![.)] )|= ?\d)", re.MULTILINE)
_MODIFIERS = re.compile(r"(?:^[ \t]*+[-+] \d[^\n]*+\n?)++", re.MULTILINE)
_SIGN = re.compile(r"^([ \t]*)([-+]) ", re.MULTILINE)
_HIGHLIGHT = re.compile(r"(?<![^\s(*])==(\w[^=\n]{0,200})(?<=\S)==(?!=)")
_STYLED_SPAN = re.compile(r"\[([^\[\]\n]{1,300})\]\{\.[\w .-]{1,60}\}")
_ATTRIBUTES = re.compile(
    r"(?<=\))\{(?:width|height)=[^{}]{1,200}\}| \{(?:\.[\w .-]{1,60}|-)\}$", re.MULTILINE
)
_SPACED_ANCHOR = re.compile(r"\]\(#[^()\"\n]{1,100}(?=\))")
# Stars with a space on each side call a footnote, unless they close the line.
_LOOSE_BOLD = re.compile(
    r"(?<![\w*\\])\*\*(?=[^\s*]| [^*\n]{1,300}+(?:(?<=\S)\*\*|\*\*$))([^*\n]{1,300}+)\*\*(?!\*)", re.MULTILINE
)
# A star before a figure multiplies.
_LOOSE_ITALICS = re.compile(r"(?<![^\s(])\*(?![\s\d*])([^*`\n]{1,80} )\*(?=[^\W\d_]|\()")


def standard(text: str) -> str:
    """Lines keep their numbers."""
    if "{" in text:
        text = _STYLED_SPAN.sub(r"\1", _TEMPLATE_TAG.sub("", text))
        text = _ATTRIBUTES.sub(lambda found: "\n" * found[0].count("\n"), text)
    text = _ADMONITION.sub(_admonition_label, _DIRECTIVE_LINE.sub("", text))
    # Beside proper headings, a lone `#Mot` is a tag.
    fewest = 2 if _SPACED_HEADING.search(text) else 1
    text = _TIGHT_HEADING.sub(lambda marks: marks[0] + " " * (len(marks[0]) >= fewest), text)
    if "[[" in text:
        text = _WIKI_LINK.sub(lambda link: "" if link[1] else link[2], _WIKI_PICTURE.sub(r"![](<\1>)", text))
    if "%%" in text:
        text = _WIKI_COMMENT.sub(lambda found: "\n" * found[0].count("\n"), text)
    text = _MODIFIERS.sub(_with_signs_kept, _COMPARISON.sub(r"\1\\>", text))
    if "==" in text:
        text = _HIGHLIGHT.sub(r"\1", text)
    return with_escaped_anchors(text)


def with_escaped_anchors(source: str) -> str:
    """A space in a link's target would make text of the link."""
    return _SPACED_ANCHOR.sub(lambda anchor: anchor[0].strip().replace(" ", "%20"), source)


def has_loose_emphasis(text: str) -> bool:
    """Of a text that Markdown has already read."""
    return "**" in text or bool(_LOOSE_ITALICS.search(text))


def with_emphasis_tags(source: str) -> str:
    """Markdown leaves the stars of `**Attention : **ne…` and `*FEU *ou…`, which close after a space."""
    return _LOOSE_ITALICS.sub(r"<i>\1</i>", _LOOSE_BOLD.sub(r"<b>\1</b>", source))


def _with_signs_kept(lines: re.Match[str]) -> str:
    """« + 2 en attaque » above « - 1 en défense ». A minus alone is a bullet, as is a list's plus."""
    signs = [sign for _, sign in _SIGN.findall(lines[0])]
    is_in_list = (
        "\n+ " in f"\n{lines.string[max(lines.start() - 500, 0) : lines.start()]}"
        or lines.string.startswith("+ ", lines.end())
    )
    if "+" not in signs or ("-" not in signs and is_in_list):
        return lines[0]
    return _SIGN.sub(r"\1- \\\2", lines[0])


def _admonition_label(opening: re.Match[str]) -> str:
    label = opening[2].strip(' \t"[]') or opening[1].capitalize()
    return label if label.endswith(("?", "!", ":", ".")) else f"{label} :"

"""A club with one public game and one private one, and ways to use its desk."""

import datetime
import io
import subprocess
from contextlib import contextmanager

from PIL import Image
from reportlab.pdfgen.canvas import Canvas

from arbitre import Library
from club import ARBITRE, RULEBOOK, rule_id, write

from ..site.web import Client

TOMORROW = datetime.date.today() + datetime.timedelta(days=1)
HOSTILE = '<img src=x onerror=alert(1)> "q" --> `a` \\ ]] # {{ 7*7 }}'
STORM = "Pendant une tempête"
PRIVATE_BOOK = """\
# Zorglub

## 1. Xylophone

Le wombat kidnappe la barque (voir 2).

## 2. Yourte

Le wombat dort pendant la tempête.

## Cartes

### Quokka

- **Type** : Marsupial

Le quokka sourit.

## Glossaire

- **Wombat** : animal fouisseur.
"""
PRIVATE_WORDS = ("zorglub", "xylophon", "wombat", "kidnapp", "yourt", "quokka", "fouisseur", "jurassi")
CARDS = "\n## Cartes\n\n### Brume\n\n- **Type** : Météo\n\nAucune barque ne bouge.\n"


def pdf(*sections):
    file = io.BytesIO()
    canvas = Canvas(file, pagesize=(420, 300), invariant=True)
    for number, (title, text) in enumerate(sections):
        canvas.setFont("Helvetica-Bold", 15)
        canvas.drawString(30, 260 - 60 * number, title)
        canvas.setFont("Helvetica", 10)
        canvas.drawString(30, 240 - 60 * number, text)
    canvas.save()
    return file.getvalue()


def picture(colour):
    file = io.BytesIO()
    Image.new("RGB", (300, 400), colour).save(file, "PNG")
    return file.getvalue()


def make_club(folder):
    corpus = folder / "corpus"
    write(corpus / "phares/regles.md", RULEBOOK + CARDS)
    write(corpus / "zorglub/regles.md", PRIVATE_BOOK)
    write(corpus / "zorglub/game.toml", 'private = true\ncover = "boite.png"\n')
    write(corpus / "zorglub/anticipated.jsonl", '{"question": "Barque du jurassique ?", "at": "kidnappe"}\n')
    write(corpus / "zorglub/cassé.docx", "Illisible.")
    (corpus / "zorglub/boite.png").write_bytes(picture("red"))
    (corpus / "zorglub/aide.pdf").write_bytes(pdf(("Xylophone", "Le wombat joue du xylophone.")))
    library = Library(corpus, folder / "kb.db")
    library.build()
    library.record_ruling(rule_id("kidnappe", db=library.db), "Le wombat gagne.", event="Jurassique")
    return library


class Person(Client):
    """Keeps its cookies, and sends forms as the desk's pages do."""

    def __init__(self, datasette, desk=None, role=None, name="Camille"):
        super().__init__(datasette)
        self.cookies = {}
        if role:
            self.invitation = desk.invitations.invite(name, role, TOMORROW)
            self.get(f"/desk/enter/{desk.invitations.token(self.invitation)}")

    def get(self, url, headers=(), **options):
        cookie = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        response = super().get(
            url, headers=dict(headers, **({"cookie": cookie} if cookie else {})), **options
        )
        self.cookies |= dict(response.cookies)
        return response

    def post(self, path, content=None, **form):
        headers = {"x-csrftoken": self.get("/desk/session").json().get("csrftoken", "")}
        body = {"json": form} if content is None else {"content": content, "params": form}
        return self.get(f"/desk/{path}", method="POST", headers=headers, **body)


@contextmanager
def serving(folder, *options):
    """The real command. Gives its process, the site's address and the librarian's link."""
    command = [ARBITRE, "serve", "--desk", "--port", "0", *options]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True, encoding="utf-8") as server:
        try:
            link = next(line.strip() for line in server.stdout if "/desk/enter/" in line)
            yield server, link.partition("desk/enter/")[0], link
        finally:
            server.kill()

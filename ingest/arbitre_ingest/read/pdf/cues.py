"""The markers that a line of a PDF may hold alone."""

import re

from arbitre_ingest.read.pdf.characters import ICON

_BULLETS = f"•●○◦▪▫■□‣⁃∙·►▶▸▹➢➣➤➔→⇒✓✔✦✧★☆❖♦◇{ICON}"
_COUNTER = r"(?:\d{1,3}|[a-zA-Z]|[ivx]{2,4}|[IVX]{2,4})"
_NUMBER = rf"(?:\d{{1,3}}(?:\.\d{{1,3}})+[a-z]?\.?|\(?{_COUNTER}(?:\)|\.|°\)?|/| ?[-–](?= )))"
LONE_MARKER = re.compile(rf"[-–—−*o{_BULLETS}]|{_NUMBER}|[QRA]\d{{0,3}}:")

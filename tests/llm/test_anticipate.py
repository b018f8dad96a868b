"""`arbitre anticipate`: by a model's server, or by copy and paste."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arbitre import Library, build
from arbitre_ingest.anticipated.replies import reply_lines
from club import RULEBOOK, rows, run, run_json, write

FILE = Path("corpus/phares/anticipated.jsonl")
WINDY = "On peut sortir le rafiot quand ça souffle ?"


@pytest.fixture(autouse=True)
def corpus(empty_folder):
    write("corpus/phares/regles.md", RULEBOOK)
    build()


def passages(prompt):
    return dict(re.findall(r"^\[(\w+)\] (.*(?:\n\(.*)*)", prompt.partition("# Passages")[2], re.MULTILINE))


def writing(prompt):
    found = passages(prompt).items()
    return "\n".join(f"{code}.1 | {WINDY}" if "tempête" in text else f"{code} | -" for code, text in found)


def test_it_says_what_it_sends_then_asks_only_about_what_changed(model):
    model.respond = writing
    output = run("anticipate").stdout
    assert re.match(rf"To send to 127.0.0.1:\d+ \(petit\): .* {len(model.prompts[0]):,} characters", output)
    assert (
        "Pendant une tempête" in run_json("ask", "sortir le rafiot ?", "--no-reader")["passages"][0]["text"]
    )
    assert "No passage is new" in run("anticipate").stdout
    write("corpus/phares/regles.md", RULEBOOK.replace("cinq", "six"))
    run("anticipate")
    [changed] = passages(model.prompts[1]).values()
    assert "six phares" in changed and run_json("check")["findings"] == []
    assert not any(model.key.encode() in path.read_bytes() for path in Path().rglob("*") if path.is_file())


def test_it_resumes_where_it_was_stopped(model):
    long = "".join(
        f"\n## Cas {n}\n\nLe pêcheur {n} relève{' son filet puis' * 20} rentre.\n" for n in range(20)
    )
    write("corpus/phares/regles.md", RULEBOOK + long)
    model.respond = lambda prompt: writing(prompt) if len(model.prompts) == 1 else (401, {})
    result = run("anticipate", status=1)
    assert "key was refused" in result.stderr and "still to do" in result.stdout
    assert rows("select question from questions") == [(WINDY,)]
    model.respond = writing
    assert Library().anticipate().remaining == 0
    assert not any(passages(model.prompts[0]).keys() & passages(later).keys() for later in model.prompts[1:])


def test_a_model_that_writes_nothing_usable_is_not_asked_to_the_end(model):
    write(
        "corpus/phares/long.md",
        "".join(f"## Cas {n}\n\n{f'Le pêcheur {n} rame. ' * 25}\n\n" for n in range(40)),
    )
    model.respond = lambda _: "Bien sûr !"
    assert "larger model" in Library().anticipate().stopped and len(model.prompts) == 3


def test_a_persons_entries_stay_and_the_models_go_with_their_rule(model):
    own = '{"question": "Et le kraken ?",   "at": "mots disparus", "by": "Table 4"}\npas du JSON\n'
    write(FILE, own + json.dumps({"question": "Et la pieuvre ?", "at": "mots disparus"}) + "\n")
    model.respond = writing
    run("anticipate")
    assert FILE.read_text("utf-8").startswith(own) and "pieuvre" not in FILE.read_text("utf-8")


def test_replies_are_read_as_people_paste_them_and_checked():
    assert "prompts" in run("anticipate", "--export", "prompts").stdout
    [prompt] = Path("prompts").iterdir()
    code = next(code for code, text in passages(prompt.read_text("utf-8")).items() if "tempête" in text)
    reply = f"""Bien sûr ! Voici les questions :
```text
{code}.1 | {WINDY}
- **{code}.1** | "Je reste au port s'il y a de l'orage ?"
| {code}.1 | On est bloqué par le mauvais temps ? |
3. [{code}] : Comment affronter Borée ?
{code}.1 | on peut sortir le rafiot, quand ca souffle?
{code}.1 | Can a boat leave when the wind is strong?
{code}.1 | 嵐のとき出られますか？
{code}.7 | Et la septième ligne, elle dit quoi ?
{code}.1 | Tu as vu le site https://example.org ?
fffffff.1 | Où est la règle inventée ?
{code}.1 | Est-ce que je peux quand mê"""
    Path("reply.txt").write_bytes(reply.replace("\n", "\r\n").encode("utf-16"))
    output = run("anticipate", "--import", "reply.txt").stdout
    assert "added: 4." in output and len(rows("select 1 from questions where author = 'model'")) == 4
    for dropped in ("1 duplicate", "2 not in French", "1 on no known passage", "3 cut off"):
        assert dropped in output
    assert "added: 0." in run("anticipate", "--import", "reply.txt").stdout
    assert code not in Library().question_prompts()[0].text


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((), "--export"),
        (("--import", "corpus/phares/regles.md"), "paste the whole reply"),
        (("--import", "absent.txt"), "absent.txt"),
        (("--export", "corpus"), "not empty"),
    ],
)
def test_a_mistake_gets_a_clear_error(arguments, cause):
    assert cause in run("anticipate", *arguments, status=1).stderr


def test_a_private_game_is_neither_sent_nor_exported(model):
    write("corpus/phares/game.toml", "private = true")
    assert "llm = true" in run("anticipate", "--game", "phares", "--export", "prompts", status=1).stderr
    run("anticipate")
    assert model.prompts == []


@settings(derandomize=True)
@given(st.text(), st.text(), st.integers(1, 99))
def test_chatter_hides_no_question(before, after, line):
    assert ("0a1b2c3", line, WINDY) in reply_lines(f"{before}\n0a1b2c3.{line} | {WINDY}\n{after}")

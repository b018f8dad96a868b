"""Why a passage is in an answer, in English and in French."""

REASONS = {
    "en": {
        "governs": "Closest to the question: it speaks of {words}.",
        "also": "Also bears on the question: it speaks of {words}.",
        "claim": "Bears on the claim “{claim}”.",
        "prevails": "Prevails over {other}: {kind} outranks {lower}.",
        "later": "Prevails over {other}: it is the later one ({date}).",
        "corrects": "Prevails over {other}, which it corrects.",
        "comments": "Speaks of {other}, which prevails: {kind} outranks {lower}.",
        "older": "Speaks of {other}, which prevails as the later one.",
        "amended": "The text that {other} amends.",
        "exception": "Makes an exception (“{label}”) on {words}.",
        "cites": "Cited by a rule above as “{label}”.",
        "cited_by": "Cites a rule above as “{label}”.",
        "definition": "Defines “{label}”.",
        "nearest": "The texts do not seem to answer. This is the nearest passage: it speaks of {words}.",
    },
    "fr": {
        "governs": "Au plus près de la question : il y est question de {words}.",
        "also": "Concerne aussi la question : il y est question de {words}.",
        "claim": "Concerne l’affirmation « {claim} ».",
        "prevails": "L’emporte sur {other} : {kind} prime sur {lower}.",
        "later": "L’emporte sur {other} : ce texte est le plus récent ({date}).",
        "corrects": "L’emporte sur {other}, qu’il corrige.",
        "comments": "Commente {other}, qui l’emporte : {kind} prime sur {lower}.",
        "older": "Commente {other}, qui l’emporte car plus récent.",
        "amended": "Le texte que modifie {other}.",
        "exception": "Pose une exception (« {label} ») à propos de {words}.",
        "cites": "Une règle ci-dessus y renvoie : « {label} ».",
        "cited_by": "Renvoie à une règle ci-dessus : « {label} ».",
        "definition": "Définit « {label} ».",
        "nearest": "Les textes ne semblent pas répondre. Ce passage en est proche par {words}.",
    },
}

QUOTED = {"en": "“{}”", "fr": "« {} »"}

KINDS = {
    "en": {
        "house": "a house rule",
        "ruling": "a judge’s ruling",
        "errata": "an erratum",
        "faq": "a FAQ",
        "supplement": "a supplement",
        "rulebook": "the rulebook",
        "aid": "a player aid",
        "digest": "a digest",
    },
    "fr": {
        "house": "une règle maison",
        "ruling": "une décision d’arbitre",
        "errata": "un erratum",
        "faq": "une FAQ",
        "supplement": "un supplément",
        "rulebook": "le livre de règles",
        "aid": "une aide de jeu",
        "digest": "un résumé",
    },
}

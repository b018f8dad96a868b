"""Why a passage is in an answer, in English and in French."""

REASONS = {
    "en": {
        "governs": "Closest to the question.",
        "person": "This line was chosen by a person.",
        "model": "A language model chose this line.",
        "same_rule": "Also speaks of {other}, perhaps on another point.",
        "also": "May also bear on the question.",
        "claim": "Bears on the claim “{claim}”.",
        "prevails": "Prevails over {other}: {kind} outranks {lower}.",
        "later": "Prevails over {other}: it is the later one ({date}).",
        "corrects": "Prevails over {other}, which it corrects.",
        "comments": "Speaks of {other}, which prevails: {kind} outranks {lower}.",
        "older": "Speaks of {other}, which prevails as the later one.",
        "amended": "The text that {other} amends.",
        "exception": "Makes an exception (“{label}”).",
        "cites": "Cited by a rule above as “{label}”.",
        "cited_by": "Cites a rule above as “{label}”.",
        "definition": "Defines “{label}”.",
        "nearest": "The texts do not seem to answer. This passage is among the nearest.",
    },
    "fr": {
        "governs": "Au plus près de la question.",
        "person": "Cette ligne a été choisie par un joueur.",
        "model": "Un modèle de langue a choisi cette ligne.",
        "same_rule": "Porte aussi sur {other}, peut-être sur un autre point.",
        "also": "Concerne peut-être aussi la question.",
        "claim": "Concerne l’affirmation « {claim} ».",
        "prevails": "L’emporte sur {other} : {kind} prime sur {lower}.",
        "later": "L’emporte sur {other} : ce texte est le plus récent ({date}).",
        "corrects": "L’emporte sur {other}, qu’il corrige.",
        "comments": "Commente {other}, qui l’emporte : {kind} prime sur {lower}.",
        "older": "Commente {other}, qui l’emporte car plus récent.",
        "amended": "Le texte que modifie {other}.",
        "exception": "Pose une exception (« {label} »).",
        "cites": "Une règle ci-dessus y renvoie : « {label} ».",
        "cited_by": "Renvoie à une règle ci-dessus : « {label} ».",
        "definition": "Définit « {label} ».",
        "nearest": "Les textes ne semblent pas répondre. Ce passage est parmi les plus proches.",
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

// An answer as the slots of templates/answer.html, just as views/answer.py fills them.
"use strict";
Arbitre.answer = (({ data, config, root, notes, element, lines, cited, figuresOf, queryString, results }) => {
  const CONTEXT_ROLES = ["amends", "exception", "cites", "cited_by"];
  const words = data("answers");
  const bare = (line) => line.replace(/^[ •]+/, "");

  const verdictOf = ({ chosen_by, status }) => ({ words: status, person: "person", model: `model_${status}` })[chosen_by];

  function isOpen(answer, passage) {
    if (answer.status !== "found" && answer.chosen_by !== "person") return false;
    if (passage.role !== "governs") return CONTEXT_ROLES.includes(passage.role);
    return answer.chosen_by === "model" || passage === answer.passages.find((each) => each.role === "governs");
  }

  function previewed({ deciding, lines, highlights }) {
    const count = ([low, high]) => highlights.filter(([start]) => low <= start && start < high).length;
    const spans = lines.map(({ start, end }) => [start, end]);
    return deciding ?? spans.reduce((best, span) => (count(span) > count(best) ? span : best), spans[0] ?? [0]);
  }

  function introduction(letters, offset) {
    const above = letters.slice(0, offset + 1).join("").split("\n");
    const [indent] = above.pop().match(/^ */);
    return bare(above.findLast((line) => !line.startsWith(indent)) ?? "");
  }

  const quotes = ({ title, text }, whole) => whole.split("\n").every((line) => `${title}\n${text}`.includes(bare(line)));

  function heading(asked, passage) {
    if (passage.role === "governs" && passage.overridden_by.length) return words.role_amended;
    if (passage.role === "governs" && passage.lines.some((line) => line.key === asked.line)) return words.role_chosen;
    const known = passage.role === "amends" ? Object.values(notes.get(passage.game).amendments) : [];
    const own = known.find((note) => quotes(passage, note.text));
    return own ? [own.kind, own.signature].filter(Boolean).join(", ") : words[`role_${passage.role}`];
  }

  function text(passage, asked) {
    const wrap = ([start, , key], content) =>
      element("a", start === passage.deciding?.[0] ? element("mark", content) : content, {
        className: "choice",
        rel: "nofollow",
        href: queryString({ ...asked, line: key }),
      });
    return lines(passage.text, passage.lines.map(({ start, end, key }) => [start, end, key]), wrap);
  }

  function slots(asked, answer) {
    const open = answer.passages.filter((each) => isOpen(answer, each));
    const amending = open.filter((each) => each.role === "amends");

    function quotation(passage) {
      const known = notes.get(passage.game).amendments;
      const isQuoted = ({ id }) => known[id] && amending.some((each) => quotes(each, known[id].text));
      const filled = results.slots(passage, passage.game);
      return {
        ...filled,
        conditions: passage.conditions.filter((each) => !passage.text.includes(each.replace(/…$/, ""))).map((each) => element("li", each)),
        text: text(passage, asked),
        citation: cited(passage.citation, filled.printed),
        figures: figuresOf(passage),
        amendments: results.amendments(passage.game, passage.amended.filter((each) => !isQuoted(each))),
        overrides: passage.overridden_by.flatMap((id) => known[id]?.copied ?? []).join("\n\n"),
      };
    }

    function laidOut(passage) {
      const reason = passage.role !== "governs" && passage.reason;
      const node = results.stamped("passage", { ...quotation(passage), heading: heading(asked, passage), reason }, passage);
      node.classList.add(passage.role);
      return node;
    }

    function candidate(passage) {
      const [filled, letters, [start, end]] = [quotation(passage), [...passage.text], previewed(passage)];
      return results.stamped("candidate", {
        ...filled,
        place: introduction(letters, start) || filled.title,
        heading: passage.role === "definition" ? words.role_definition : filled.type,
        preview: letters.slice(start, end).join("").replace(/^• /, ""),
      }, passage);
    }

    const gameLink = (game) => element("a", notes.get(game).title, { href: `${root}games/${game}/ask.html${queryString({ q: asked.q })}` });
    const [verdict, closed] = [verdictOf(answer), answer.passages.filter((each) => !open.includes(each))];
    return {
      question: asked.q,
      status: open.length ? "found" : answer.status,
      game: answer.game && !config.game && notes.get(answer.game).title,
      verdict: words[`status_${verdict}`],
      advice: words[`advice_${verdict}`],
      lost: asked.line && answer.chosen_by !== "person" && words.line_lost,
      unknown: !open.length && answer.unknown_words.join(", "),
      elsewhere: open.length && answer.elsewhere.join(", "),
      games: answer.games.map(gameLink),
      passages: open.map(laidOut),
      others: open.length && closed.length && words.other_passages,
      candidates: closed.map(candidate),
      notices: results.notices(answer.passages),
    };
  }

  return { slots, words };
})(Arbitre);

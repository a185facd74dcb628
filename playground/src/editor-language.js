// Colours for rule files. Only the Python package parses them.

import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";

// The build reads GRAMMAR_KEYWORDS from the grammar. Longer phrases go first, so that `end round` is one keyword.
const phrases = [...GRAMMAR_KEYWORDS].sort((a, b) => b.length - a.length).map((each) => each.replaceAll(" ", " +"));
const KEYWORD = new RegExp(`^(?:${phrases.join("|")})(?![\\w.]|-[a-z])`, "i");

function token(stream) {
  if (stream.eatSpace()) return null;
  if (stream.match(/^#.*/)) return "comment";
  if (stream.match(/^(?:"(?:[^"\\]|\\.)*"?|[“„][^”"]*[”"]?)/)) return "string";
  if (stream.match(/^(?:\d\w*|[JQKA]?[CDHS]\b|[JQKA]\b)/)) return "number";
  if (stream.match(KEYWORD)) return "keyword";
  if (!stream.match(/^\.?\w+(?:-[a-z]\w*)*/i)) stream.next();
  return null;
}

export const shedLanguage = [
  StreamLanguage.define({ token, languageData: { commentTokens: { line: "#" } } }),
  syntaxHighlighting(
    HighlightStyle.define(["comment", "string", "number", "keyword"].map((name) => ({ tag: tags[name], class: `shed-${name}` }))),
  ),
];

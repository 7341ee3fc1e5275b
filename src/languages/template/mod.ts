// HTML and the templates that are no dialect of one language. A file's ending rarely says which engine reads it, so
// its text decides. What its names mean is decided by the code that renders it.

import type { Language } from "../language.ts";
import { scanAngular } from "./angular.ts";
import { hostOf } from "./context.ts";
import { GO_COMMENT, scanGo } from "./go.ts";
import { JINJA_COMMENT, scanJinja } from "./jinja.ts";
import { Markup } from "./markup.ts";
import { HANDLEBARS_COMMENT, scanEjs, scanHandlebars, scanPug } from "./script.ts";
import { scanLinks, withoutComments } from "./tags.ts";
import { scanThymeleaf } from "./thymeleaf.ts";

interface Engine {
  readonly sign: RegExp;
  readonly scan: (m: Markup) => void;
  /** By default, those of HTML. */
  readonly comment?: RegExp;
}

function withLinks(scan: Engine["scan"]): Engine["scan"] {
  return (m) => (scan(m), scanLinks(m));
}

/** The first whose sign a text shows reads it. */
const ENGINES: readonly Engine[] = [
  { sign: /\{%[-+~]?\s*\w/, scan: withLinks(scanJinja), comment: JINJA_COMMENT },
  { sign: /\s(?:th:|data-th-)[a-z-]+=/, scan: (m) => scanThymeleaf(m, true) },
  {
    sign: /\{\{-?\s*(?:(?:define|template|block)\s+"|end\s*-?\}\}|\.[A-Za-z])/,
    scan: withLinks(scanGo),
    comment: GO_COMMENT,
  },
  { sign: /\{\{~?[#>]/, scan: withLinks(scanHandlebars), comment: HANDLEBARS_COMMENT },
  { sign: /<%@|<(?:c|jsp):\w|<#\w/, scan: (m) => scanThymeleaf(m, false) },
  { sign: /<%[-=_ ]/, scan: withLinks(scanEjs), comment: /<%#[^]*?(?:%>|$)/g },
  { sign: /^(?:extends|include|doctype|mixin|block) [\w./-]+$/m, scan: scanPug, comment: /^[ \t]*\/\/.*/gm },
  { sign: /\s(?:\[\(?[\w.-]+\)?\]|\([\w.]+\)|\*\w+)=|@(?:if|for|switch) ?\(|<[a-z]+-[a-z]/, scan: scanAngular },
  { sign: /\{\{/, scan: withLinks(scanJinja), comment: JINJA_COMMENT },
  { sign: /<form\b/, scan: scanLinks },
];

export const language: Language = {
  begin(x) {
    const engine = ENGINES.find(({ sign }) => sign.test(x.original));
    if (!engine) return;
    const m = new Markup(x, withoutComments(x.original, engine.comment));
    engine.scan(m);
    m.finish();
  },
  host: hostOf,
};

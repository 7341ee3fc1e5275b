// The frameworks of Ruby.

import type { FrameworkEntry } from "../entry.ts";

const languages = ["ruby"];

/** A Gemfile's line, a gemspec's dependency or a `require`. */
function uses(names: string): RegExp {
  return new RegExp(`^[ \\t]*(?:gem|require|\\w+\\.add_\\w*dependency)[ (]+["'](?:${names})["'/]`, "m");
}

const RAILS = "rails|railties|actionpack|action_controller";

export const RUBY: readonly FrameworkEntry[] = [
  {
    id: "rails",
    languages,
    sign: new RegExp(`${uses(RAILS).source}|\\.routes\\.draw do`, "m"),
    load: () => import("./rails.ts"),
  },
  {
    id: "active-record",
    languages,
    sign: new RegExp(`${uses("rails|active_?record").source}|< ActiveRecord::Base`, "m"),
    load: () => import("./active_record.ts"),
  },
  {
    id: "factory-bot",
    languages,
    sign: /^[ \t]*Factory(?:Bot|Girl)\.define\b/m,
    load: () => import("./factory_bot.ts"),
  },
  {
    id: "ruby-jobs",
    languages,
    sign: uses(`${RAILS}|active_?job|sidekiq|resque`),
    load: () => import("./jobs.ts"),
  },
];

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
    id: "ruby-jobs",
    languages,
    sign: uses(`${RAILS}|active_?job|sidekiq|resque`),
    load: () => import("./jobs.ts"),
  },
];

// ActiveRecord: what finders and relations give, the members that a model gains, and its callbacks.

import { Flag } from "../../base/model.ts";
import { AliasFlag } from "../../facts/builders.ts";
import { Namespace } from "../../facts/expr.ts";
import type { Def } from "../../facts/unit.ts";
import { found, type Instance, NOTHING, type Resolver, type Value } from "../../languages/rules.ts";
import type { Call, Framework, Wiring } from "../framework.ts";
import { instanceTypes, withAncestors } from "../helpers.ts";
import { plural, snakeCase } from "../inflect.ts";
import { giving, queryMethod, typeValue } from "../queries.ts";
import { gives, instancesIn, type MissingMember } from "../signatures.ts";
import { callbackTargets, classAround, macrosOf, namesIn } from "./classes.ts";
import { declareModelCall, declareTableName, RELATION, TABLE } from "./model_definitions.ts";

const QUERIES = "all|where|rewhere|not|or|and|order|reorder|reverse_order|limit|offset|joins|left_(?:outer_)?joins|" +
  "includes|preload|eager_load|references|select|reselect|distinct|group|having|merge|unscoped?|none|lock|readonly|" +
  "from|excluding|without|missing|associated|strict_loading|extending|in_order_of|load|reload|to_a|page|per|" +
  "find_each|each|each_with_index";
const FINDERS = "find|find_by\\w*!?|find_sole_by|find_signed!?|(?:first|second|last|take)!?|sole|create!?|build|new|" +
  "(?:find|first)_or_(?:create|initialize)(?:_by)?!?|create_or_find_by!?";
const QUERYING = new RegExp(`^(?:${QUERIES}|${FINDERS})$`);
/** The affixes of the methods that each attribute gets. */
const ATTRIBUTE =
  /^(?:(?:saved_change|will_save_change)_to_)?(\w+?)(?:_(?:previously_)?(?:changed|was)|_before_last_save)?[?=]?$/;

/** The callbacks that each way of writing a record runs. */
const STAGES: readonly (readonly [method: RegExp, stages: RegExp, action?: string])[] = [
  [/^save/, /^validate$|_(?:validation|save|create|update|(?:create_|update_|save_)?commit)$/],
  [/create/, /^validate$|_(?:validation|save|create|(?:create_|save_)?commit)$/, "create"],
  [/^update/, /^validate$|_(?:validation|save|update|(?:update_|save_)?commit)$/, "update"],
  [/^destroy/, /_(?:destroy|(?:destroy_)?commit)$/, "destroy"],
  [/valid/, /^validate$|_validation$/],
];

/** The callbacks that a model runs in a method such as `save`. */
export function callbacksOf(type: Def, method: string, wiring: Wiring): Def[] {
  const [, stages, action] = STAGES.find(([pattern]) => pattern.test(method))!;
  const runs = (call: Call) => {
    const stage = call.name.replace(/^(?:before|after|around)(?=_)/, "");
    const on = namesIn(call.arg("on"));
    return stages.exec(stage)?.index === 0 && (!action || on.length === 0 || on.includes(action));
  };
  return wiring.resolver.memo(
    type,
    `callbacks ${stages.source}`,
    () => macrosOf(type, wiring).filter(runs).flatMap((call) => callbackTargets(call, type, wiring)),
  ) ?? [];
}

/** The tables that a model may have: its own, and those of its parents. */
function tablesOf(type: Def, r: Resolver): readonly Def[] {
  return r.shared(
    type,
    "tables",
    () =>
      withAncestors([type], { resolver: r }).filter(({ bases }) => bases.length > 0).flatMap((model) => {
        const [given] = r.project.aliases(model, TABLE, AliasFlag.Inside).map((expr) => r.evaluate(model.unit, expr));
        const own = plural(snakeCase(model.name));
        const names = given?.is === "external" ? [given.name] : [`${snakeCase(model.holder)}_${own}`, own];
        return names.flatMap((name) => r.project.named(name).filter(({ kind }) => kind === "struct")).slice(0, 1);
      }),
  ) ?? [];
}

/** The definition of an enum's value. */
function enumValue(model: Instance, name: string, r: Resolver): Value | undefined {
  const value = r.member(model, `${name.replace(/^not_|!$/, "")}?`, Namespace.Call);
  return value?.is === "defs" && value.defs[0].kind === "method" && value.defs[0].flags & Flag.Implicit
    ? value
    : undefined;
}

function modelMember({ name, owner, onType }: MissingMember, r: Resolver): Value | undefined {
  if (owner.is !== "instance" || /^[@A-Z]/.test(name)) return undefined;
  if (name === "reload") return giving(owner);
  if (onType && QUERYING.test(name)) return queryMethod(RELATION, owner, name);
  if (onType || name.endsWith("!") && !/^create_/.test(name)) {
    return name.endsWith("?") ? undefined : enumValue(owner, name, r);
  }
  const [, association, ids] = /^(?:build|create|reload)_(\w+)!?$|^(\w+)_ids=?$/.exec(name) ?? [];
  const [, attribute = name] = ATTRIBUTE.exec(name) ?? [];
  const columns = tablesOf(owner.type, r).flatMap((table) =>
    [name, attribute].flatMap((column) => r.project.children(table, column))
  );
  if (columns.length > 0) return found(columns.slice(0, 1), "type");
  return association || ids ? r.member(owner, association ?? plural(ids), Namespace.Call) : undefined;
}

/** A relation has its model's scopes and other class methods. */
function relationMember({ name, owner }: MissingMember, r: Resolver): Value | undefined {
  const [model] = instancesIn(owner.args[0]);
  if (!model || QUERYING.test(name)) return undefined;
  const value = r.member(typeValue(model), name, Namespace.Call);
  const [def] = value?.is === "defs" ? value.defs : [];
  return def &&
      (def.flags & Flag.Static || def.name !== name || def.outer !== model.type && /concerns\//.test(def.unit.path))
    ? value
    : undefined;
}

export const framework: Framework = {
  declare: { call: declareModelCall, assignment: declareTableName },
  signatures: {
    methods: { [RELATION]: { [QUERIES]: gives.receiver, [FINDERS]: ({ held }) => held[0] ?? NOTHING } },
    members: {
      ApplicationRecord: modelMember,
      // Controllers and mailers have a `Base` too.
      Base: (member, r) =>
        member.owner.is === "instance" && /\bmodels\//.test(member.owner.type.unit.path)
          ? modelMember(member, r)
          : undefined,
      [RELATION]: relationMember,
    },
  },
  calls: {
    "(?:save|update|create|destroy|find_or_create_by|create_or_find_by)!?|(?:in)?valid\\?|destroy_all"(call, wiring) {
      const { receiver, site, name } = call;
      if (call.callees.length > 0) return;
      const value = wiring.resolver.typeOf(receiver.value);
      const held = value.is === "external" && value.name === RELATION ? instanceTypes(value.args[0] ?? NOTHING) : [];
      const own = receiver.given || site.from.kind === "cls" ? undefined : classAround(site.from);
      const models = [...own ? [own] : receiver.types, ...held]
        .filter((type) =>
          wiring.ancestors(type).some((base) => /^(?:ApplicationRecord|Base|Model|Validations)$/.test(base))
        );
      // Saving a record that was created or found only updates it.
      const stored = name.startsWith("save") && /^(?:create|find(?!_or_init))/.test(receiver.call?.name ?? "");
      wiring.use(site, models.flatMap((type) => callbacksOf(type, stored ? "update" : name, wiring)));
    },
  },
};

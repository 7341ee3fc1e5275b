// Eloquent: what queries and relations give, and the scopes, accessors and factories that a model's members stand for.

import type { Extractor } from "../../facts/extractor.ts";
import type { Node } from "../../facts/tree.ts";
import { pascalCase } from "../../languages/common/text.ts";
import { selfAt } from "../../languages/common/values.ts";
import { external, found, type Instance, NOTHING, type Resolver, type Value } from "../../languages/rules.ts";
import type { Framework } from "../framework.ts";
import { withAncestors } from "../helpers.ts";
import { giving, queryMethod } from "../queries.ts";
import { gives, instancesIn, type LibraryCall, type MissingMember } from "../signatures.ts";
import { methodsOf } from "./classes.ts";

const TO_ONE = "HasOne|BelongsTo|MorphOne|HasOneThrough";
const TO_MANY = "HasMany|BelongsToMany|MorphMany|MorphToMany|MorphedByMany|HasManyThrough";
const QUERY = `Builder|${TO_ONE}|${TO_MANY}`;
const RELATION = new RegExp(`^(?:${TO_ONE}|${TO_MANY})$`);
const NARROWING = "query|new(?:Model)?Query|on|(?:or)?[wW]here\\w*|(?:or)?(?:[hH]as|[dD]oesntHave)|with\\w*|only\\w*|" +
  "select\\w*|addSelect|distinct|orderBy\\w*|reorder|latest|oldest|inRandomOrder|groupBy|having\\w*|limit|take|skip|" +
  "offset|forPage|(?:left|right|cross)?[jJ]oin\\w*|when|unless|scopes|lockForUpdate|clone";
const FINDING =
  "find(?:OrFail|OrNew)?|first(?:OrFail|OrNew|OrCreate|Where)?|sole|create|forceCreate|make|updateOrCreate|newInstance";
const FETCHING = "get|all|findMany|cursor|lazy|(?:simple|cursor)?[pP]aginate";
const QUERYING = new RegExp(`^(?:${NARROWING}|${FINDING}|${FETCHING})$`);
const ITSELF = /^(?:refresh|fresh|fill|forceFill|load\w*|replicate|set(?:Attribute|Relation)|make(?:Hidden|Visible))$/;

/** The related class of the `$this->hasMany(…)` that a returned chain starts with. */
function relationIn({ tree }: Extractor, returned: Node): [kind: string, related: Node] | undefined {
  for (let call = returned; tree.type(call) === "member_call_expression"; call = tree.child(call, "object")) {
    const kind = pascalCase(tree.text(tree.child(call, "name")));
    const first = tree.child(tree.child(tree.child(call, "arguments"), 0), -1);
    if (RELATION.test(kind) && tree.type(first) === "class_constant_access_expression") {
      return [kind, tree.child(first, 0)];
    }
  }
  return undefined;
}

/** A relation's declared type leaves its model out, and so does a scope's. */
function declareMethod(x: Extractor, node: Node): void {
  const { tree, scope: { def } } = x;
  const last = tree.child(tree.child(node, "body"), -1);
  const relation = tree.type(last) === "return_statement" && relationIn(x, tree.child(last, 0));
  const scope = /^scope[A-Z]/.test(def.name) || /\bScope\b/.test(tree.text(tree.child(node, "attributes")));
  if (relation) def.type = () => x.exprs.external(relation[0], [x.exprs.instance(x.value(relation[1]))]);
  else if (scope && /^(?:q|query|builder)$/.test(def.parameters[0]?.name ?? "")) {
    def.type = () => x.exprs.external("Builder", [x.exprs.typeParameter("Self", selfAt(x, node))]);
  }
}

/** A method that is written in a model or its ancestors. The resolver's own lookup would ask `modelMember` again. */
function ownMethod(model: Instance, name: string, resolver: Resolver): Value | undefined {
  const types = resolver.memo(model.type, "model types", () => withAncestors([model.type], { resolver })) ?? [];
  const def = types.flatMap((type) => resolver.project.children(type, name)).find(({ kind }) => kind === "method");
  return def && { is: "defs", defs: [def], evidence: "type", receiver: model };
}

function modelMember({ name, owner }: MissingMember, r: Resolver): Value | undefined {
  if (owner.is !== "instance" || !/^[a-z]\w*$/.test(name)) return undefined;
  const pascal = pascalCase(name);
  const own = ownMethod(owner, `scope${pascal}`, r) ?? ownMethod(owner, `get${pascal}Attribute`, r) ??
    (name.includes("_") ? ownMethod(owner, pascal[0].toLowerCase() + pascal.slice(1), r) : undefined);
  if (own) return own;
  if (name === "factory") return giving(factoryOf(owner, r));
  return ITSELF.test(name) ? giving(owner) : QUERYING.test(name) ? queryMethod("Builder", owner, name) : undefined;
}

/** A model's factory, which holds the model as its type argument. */
function factoryOf(model: Instance, { project }: Resolver): Value {
  const [type, other] = project.named(`${model.type.name}Factory`, 8).filter(({ unit }) =>
    /factories/i.test(unit.path)
  );
  return type && !other ? { is: "instance", type, args: [model] } : external("Factory", [model]);
}

/** A query has its model's scopes. Where the model is not known, they are matched by name. */
function queryMember({ name, owner }: MissingMember, r: Resolver): Value | undefined {
  const scope = `scope${pascalCase(name)}`;
  const [model] = instancesIn(owner.args[0]);
  if (!model) return QUERYING.test(name) ? undefined : found(r.project.named(scope, 4), "name");
  const attributed = ownMethod(model, name, r);
  const isScope = attributed?.is === "defs" &&
    /^(?:q|query|builder)$/.test(attributed.defs[0].parameters[0]?.name ?? "");
  return ownMethod(model, scope, r) ?? (isScope ? attributed : undefined);
}

const item = ({ held }: LibraryCall) => held[0] ?? NOTHING;

export const framework: Framework = {
  declare: { method_declaration: declareMethod },
  signatures: {
    methods: {
      [QUERY]: {
        [NARROWING]: gives.receiver,
        [FINDING]: item,
        [FETCHING]: ({ held }) => external("Collection", held),
      },
      Collection: {
        "filter|reject|where\\w*|sort\\w*|unique|values|reverse|take|slice|each|load|all|keyBy": gives.receiver,
        "first\\w*|last|find|get|pop|shift|random|sole": item,
      },
      Factory: {
        "count|times|state|for\\w*|has\\w*|sequence|recycle|after\\w+": gives.receiver,
        "(?:create|make)(?:One)?(?:Quietly)?": item,
      },
    },
    members: { "Model|User|Authenticatable|Pivot|MorphPivot": modelMember, [QUERY]: queryMember },
    // A relation that is read as a property gives its records.
    methodReads: {
      [TO_ONE]: ({ value }) => value.args[0],
      [TO_MANY]: ({ value }) => external("Collection", value.args),
    },
  },
  calls: {
    factory({ receiver, site }, wiring) {
      const factories = receiver.types.map((type) => factoryOf({ is: "instance", type, args: [] }, wiring.resolver));
      const hooks = instancesIn({ is: "union", options: factories })
        .flatMap(({ type }) => ["definition", "configure"].flatMap((name) => methodsOf(type, [name], wiring)));
      wiring.use(site, hooks);
    },
  },
};

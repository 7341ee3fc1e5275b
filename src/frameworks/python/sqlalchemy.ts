// SQLAlchemy's queries and relationships, with those of SQLModel and Flask-SQLAlchemy.

import type { Def } from "../../facts/unit.ts";
import { external, NOTHING, type Resolver, type Value } from "../../languages/rules.ts";
import type { Framework } from "../framework.ts";
import { gives, type Signature, textOf } from "../signatures.ts";
import { classesUnder, classGiven, fieldCall, fieldsOf, fileUnder, instanceOf, isA } from "./classes.ts";

/** A statement, a query and a result are one type here: each holds rows of a model. */
const ROWS = "Query|Select|SelectOfScalar|Result|ScalarResult";
const SESSION = "\\w*[sS]ession";

const rows = (model: Value) => external("Query", [model]);

/** The model that a statement selects. */
function selected(statement: Value): Value | undefined {
  return statement.is === "external" && /^(?:Query|Select)/.test(statement.name) ? statement.args[0] : undefined;
}

/** The model that is a call's first argument. A column or a function in its place gives none. */
function modelGiven(given: Value, r: Resolver): Value | undefined {
  return given.is === "defs" && given.defs[0].kind === "cls" ? r.instance(given) : undefined;
}

const select: Signature = ({ args, arg }, r) => {
  const model = args.length === 1 ? modelGiven(arg(0), r) : undefined;
  return model && rows(model);
};

/** Whether a relationship holds many. The foreign keys decide that, and its name nearly always tells. */
function related(name: string, model: Value): Value {
  const own = model.is === "instance" ? model.type.name.toLowerCase() : "";
  const isOne = !/(?:[^su]s|children|people)$/.test(name) || (own !== "" && name.replaceAll("_", "").endsWith(own));
  return isOne ? model : rows(model);
}

function targetOf(r: Resolver, field: Def, [given]: readonly Value[]): Value {
  return classGiven(r, field, given ?? NOTHING);
}

/** What a model gains from another's `backref`. */
function backref(r: Resolver, owner: Value, name: string): Value | undefined {
  const declared = fieldsOf(r, classesUnder(r, `backref ${name}`)).find(({ field, value }) =>
    value.is === "external" && value.name === "relationship" && textOf(value.args[1]) === name &&
    isA(r, owner, targetOf(r, field, value.args))
  );
  return declared && related(name, instanceOf(declared.field.outer!));
}

export const framework: Framework = {
  declare: {
    assignment(x, node) {
      const field = fieldCall(x, node);
      const name = field?.callee.endsWith("relationship") && /["'](\w+)/.exec(field.option("backref"))?.[1];
      if (name) fileUnder(x, `backref ${name}`);
    },
  },
  signatures: {
    functions: {
      "select|query": select,
      "scalars|exec|execute|stream_scalars|paginate"({ arg }) {
        const model = selected(arg(0, "statement", "select"));
        return model && rows(model);
      },
      "scalar|first_or_404|one_or_404": ({ arg }) => selected(arg(0, "statement")),
      get_or_404: ({ arg }, r) => modelGiven(arg(0), r),
      relationship: ({ arg }) => external("relationship", [arg(0, "argument"), arg("backref")]),
      backref: gives.argument,
      "(?:async_)?(?:sessionmaker|scoped_session)": () => external("Session"),
    },
    typeTaking: "get|get_one",
    methods: {
      [SESSION]: { "get|get_one": ({ arg }, r) => modelGiven(arg(0), r) },
      [ROWS]: {
        [
          "where|filter|filter_by|order_by|group_by|having|join|outerjoin|select_from|limit|offset|slice|distinct|options|" +
          "union|union_all|with_for_update|execution_options|yield_per|populate_existing|scalars|unique|select|paginate"
        ]: gives.receiver,
        "all|fetchall|fetchmany": ({ held }) => external("list", held),
        "first|one|one_or_none|get|(?:get|first|one)_or_404|scalar|scalar_one|scalar_one_or_none": gives.item,
      },
      "SQLModel|BaseModel": { "model_validate(?:_json)?|model_copy|from_orm|parse_obj": gives.receiver },
    },
    members: {
      Query: ({ name, owner }) => name === "items" ? external("list", owner.args) : undefined,
      "Model|Base|DeclarativeBase|declarative_base": ({ name, owner }, r) =>
        owner.is !== "instance" ? undefined : name === "query" ? rows(owner) : backref(r, owner, name),
    },
    reads: {
      Mapped: ({ value }) => value.args[0],
      "(?:WriteOnly|Dynamic)Mapped": ({ value }) => rows(value.args[0] ?? NOTHING),
      relationship: ({ def, value }, r) => related(def.name, targetOf(r, def, value.args)),
    },
  },
};

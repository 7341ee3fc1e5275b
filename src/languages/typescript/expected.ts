// The member that a key of an object, a pattern or an element stands for. A literal has no type of its own, so the type
// is the one that its place expects: an annotation, a parameter, a result, or a member of an outer literal.

import type { Follow, KeyMembers, Located } from "../common/located.ts";

/** Their operands have the type that is expected of them. A list stands for its items, here and in types. */
const TRANSPARENT =
  /^(?:parenthesized_expression|array|array_pattern|ternary_expression|binary_expression|await_expression|jsx_expression|assignment_pattern)$/;
const ANNOTATED = /^(?:variable_declarator|public_field_definition|required_parameter|optional_parameter)$/;
const COMPOUND_TYPE =
  /^(?:type_annotation|(?:parenthesized|array|readonly|union|intersection)_type|extends_type_clause)$/;
const BODY = /^(?:object_type|interface_body|class_body)$/;
const FUNCTION = /^(?:arrow_function|function_expression|function_declaration|method_definition)$/;
/** Library types that have the members of their first argument. */
const WRAPPER = /^(?:Partial|Required|Readonly|NonNullable|Omit|Pick|Promise|Array|ReadonlyArray|PropsWithChildren)$/;
const COMPONENT = /^(?:\w+\.)?(?:FC|FunctionComponent)$/;
/** Bounds the aliases that are followed, which may form a cycle. */
const MOST_DEPTH = 16;

const at = ({ tree }: Located, node: number): Located => ({ tree, node });
const typeOf = ({ tree, node }: Located) => tree.type(node);
const part = (of: Located, which: string | number) => at(of, of.tree.child(of.node, which));
const parts = (of: Located) => of.tree.children(of.node).map((node) => at(of, node));
const outer = (of: Located) => at(of, of.tree.parent(of.node));
const textOf = ({ tree, node }: Located) => tree.text(node);

async function each(items: readonly Located[], step: (item: Located) => Promise<Located[]>): Promise<Located[]> {
  const found: Located[] = [];
  for (const item of items) if (item.node) found.push(...await step(item));
  return found;
}

/** The last name of a dotted one. */
function lastName(name: Located): Located {
  return /^(?:member_expression|nested_type_identifier)$/.test(typeOf(name)) ? part(name, -1) : name;
}

/** The declarations of a type's members of one name. */
function membersOf(type: Located, name: string, follow: Follow, depth = 0): Promise<Located[]> {
  const within = (types: Located[]) =>
    each(depth < MOST_DEPTH ? types : [], (one) => membersOf(one, name, follow, depth + 1));
  const kind = typeOf(type);
  if (BODY.test(kind)) return Promise.resolve(parts(type).filter((member) => textOf(part(member, "name")) === name));
  if (COMPOUND_TYPE.test(kind)) return within(parts(type));
  if (kind === "type_alias_declaration") return within([part(type, "value")]);
  if (kind.endsWith("_declaration")) {
    return within([part(type, "body"), at(type, type.tree.find(type.node, "extends_type_clause"))]);
  }
  if (kind === "generic_type") {
    return within([
      WRAPPER.test(textOf(part(type, "name"))) ? part(part(type, "type_arguments"), 0) : part(type, "name"),
    ]);
  }
  return kind.endsWith("type_identifier") ? follow(lastName(type)).then(within) : Promise.resolve([]);
}

/** The declared type of a parameter of a function, or of the one that a variable or a field holds. */
function parameterOf(callee: Located, position: number): Located[] {
  const declared = part(part(callee, "type"), 0);
  if (COMPONENT.test(textOf(part(declared, "name")))) return [part(part(declared, "type_arguments"), 0)];
  const [list] = [callee, declared, part(callee, "value")].map((one) => part(one, "parameters")).filter(({ node }) =>
    node
  );
  const parameters = list ? parts(list).filter((one) => textOf(part(one, "pattern")) !== "this") : [];
  const parameter = parameters.find((one, i) => i === position || (i < position && textOf(one).startsWith("...")));
  return parameter ? [part(parameter, "type")] : [];
}

/** The types that are expected of an expression or a pattern. */
async function expected(value: Located, follow: Follow): Promise<Located[]> {
  const around = outer(value);
  const kind = typeOf(around);
  const declaredTypes = (members: Located[]) => members.map((member) => part(member, "type"));
  if (TRANSPARENT.test(kind) || (kind === "as_expression" && textOf(around).endsWith(" const"))) {
    return expected(around, follow);
  }
  if (ANNOTATED.test(kind)) {
    const source = part(around, "value");
    if (part(around, "type").node || source.node === value.node) return [part(around, "type")];
    return source.node ? declaredTypes(await follow(lastName(source))) : [];
  }
  switch (kind) {
    case "as_expression":
    case "satisfies_expression":
      return [part(around, -1)];
    case "spread_element":
      return expected(outer(around), follow);
    case "pair":
    case "pair_pattern":
    case "jsx_attribute":
      return declaredTypes(await declarationsOf(part(around, 0), follow));
    case "assignment_expression":
      return declaredTypes(await follow(lastName(part(around, "left"))));
    case "arrow_function":
    case "return_statement": {
      let callable = around;
      while (callable.node && !FUNCTION.test(typeOf(callable))) callable = outer(callable);
      return [part(callable, "return_type")];
    }
    case "arguments": {
      const position = parts(around).findIndex(({ node }) => node === value.node);
      return (await follow(lastName(part(outer(around), 0)))).flatMap((callee) => parameterOf(callee, position));
    }
    default:
      return [];
  }
}

async function declarationsOf(key: Located, follow: Follow): Promise<Located[]> {
  let holder = outer(key);
  const isEntry = /^(?:pair|pair_pattern|method_definition|jsx_attribute|object_assignment_pattern)$/.test(
    typeOf(holder),
  );
  if (isEntry ? part(holder, 0).node !== key.node : !typeOf(key).startsWith("shorthand_")) return [];
  if (isEntry) holder = outer(holder);
  const types = /^jsx_.*element$/.test(typeOf(holder))
    ? (await follow(lastName(part(holder, "name")))).flatMap((component) => parameterOf(component, 0))
    : /^object(?:_pattern)?$/.test(typeOf(holder))
    ? await expected(holder, follow)
    : [];
  return each(types, (type) => membersOf(type, textOf(key), follow));
}

export const keyMembers: KeyMembers = async (key, follow) =>
  (await declarationsOf(key, follow)).map((member) => part(member, "name"));

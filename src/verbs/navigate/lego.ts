// `--lego`: what it takes to write another implementation of a type, and the ones to learn from.

import type { Answer } from "../../base/answer.ts";
import { Flag, isCallable, isType, type Kind } from "../../base/model.ts";
import { Refusal } from "../../base/refusal.ts";
import { select } from "../../graph/select.ts";
import { isTestCode } from "../../graph/symbols.ts";
import { partsOf, reach } from "../../graph/walk.ts";
import type { Index, Sym } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { page, type PageArgs, type PageInfo } from "../page.ts";
import { placeOf } from "../place.ts";
import { signatureOf } from "../signature.ts";

const DEFAULT_ROWS = 40;
const MOST_MEMBERS = 60;
const MOST_TYPES = 8;

/** A type's members and the types that implement it. The paging attributes describe `implementations`. */
export interface ContractRow extends PageInfo {
  name: string;
  kind: Kind;
  path: string;
  line?: number;
  methods: number;
  implementors: number;
  counts_floor: true;
  /** The types that it builds on, whose members are part of the contract too. */
  extends?: string[];
  members_withheld?: number;
  /** Signatures. `required` marks one with no body, where others have one. */
  members: { required?: boolean; text: string }[];
  /** `through` is the subtype that it extends, when it does not name this type itself. */
  implementations: { name: string; path: string; line?: number; through?: string }[];
}

/** The contracts that a selector names. */
export interface LegoResult {
  lego: { total?: number; contracts: ContractRow[] };
}

/** The members that an implementor has to know: all of an interface's, and the others' that are not private. */
function membersOf(index: Index, type: Sym): Sym[] {
  const isInterface = type.kind === "iface";
  // A body that has a declaration in the type is listed by that.
  const isApart = ({ number, kind, scope }: Sym) =>
    kind === "method" && scope.endsWith(type.name) && !index.edgesInto(number).some(({ role }) => role === "declares");
  return partsOf(index, type.number).slice(1).map((number) => index.symbol(number))
    .filter((member) => member.parent === type.number || (!isInterface && isApart(member)))
    .filter(({ kind }) => isCallable(kind) || (kind === "field" && type.kind !== "cls"))
    .filter(({ flags }) => isInterface || !(flags & Flag.Private));
}

function contractOf(workspace: Workspace, index: Index, type: Sym, args: PageArgs): ContractRow {
  const members = membersOf(index, type);
  const methods = members.filter(({ kind }) => isCallable(kind));
  const mixed = methods.some(({ flags }) => !(flags & Flag.Declaration));
  const subtypes = [...reach(index, [type.number], { roles: ["extends"] }).values()]
    .flatMap(({ symbol, step }) => step ? { symbol: index.symbol(symbol), base: index.symbol(step.to) } : [])
    .sort((a, b) => Number(isTestCode(a.symbol)) - Number(isTestCode(b.symbol)) || a.symbol.number - b.symbol.number);
  const { rows, info } = page(subtypes, args, DEFAULT_ROWS);
  const bases = index.edgesFrom(type.number).filter(({ role }) => role === "extends");
  return {
    name: type.name,
    kind: type.kind,
    ...placeOf(type),
    methods: methods.length,
    implementors: subtypes.length,
    counts_floor: true,
    extends: [...new Set(bases.map(({ to }) => index.symbol(to).name))],
    members_withheld: Math.max(0, members.length - MOST_MEMBERS) || undefined,
    ...info,
    members: members.slice(0, MOST_MEMBERS).map((member) => ({
      required: mixed && isCallable(member.kind) && (member.flags & Flag.Declaration) !== 0 || undefined,
      text: signatureOf(workspace, index, member),
    })),
    implementations: rows.map(({ symbol, base }) => ({
      name: symbol.name,
      ...placeOf(symbol),
      through: base.number === type.number ? undefined : base.name,
    })),
  };
}

/** What a type asks of its implementors, and who they are. */
export async function run(workspace: Workspace, args: { type: string } & PageArgs): Promise<Answer<LegoResult>> {
  const index = await workspace.index();
  const named = select(index, args.type);
  const types = named.filter(({ kind, number }) =>
    isType(kind) || index.edgesInto(number).some(({ role }) => role === "extends")
  );
  if (types.length === 0) {
    const retry = named.map(({ parent }) => parent < 0 ? undefined : index.symbol(parent))
      .flatMap((holder) => holder && isType(holder.kind) ? holder.id : []).slice(0, MOST_TYPES);
    throw new Refusal("argument", `${args.type} is a ${named[0].kind}, not a type`, { retry });
  }
  const contracts = types.slice(0, MOST_TYPES).map((type) => contractOf(workspace, index, type, args));
  return { tag: "ctx", data: { lego: { total: types.length > MOST_TYPES ? types.length : undefined, contracts } } };
}

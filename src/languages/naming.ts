// What renaming and the search for dead code must know of a language. Every part has a default, so a language needs a
// row only where it differs.

import { ancestors, basename, dirname, join } from "../base/path.ts";
import { KEYWORDS } from "./common/lexicon.ts";
import type { KeyMembers } from "./common/located.ts";
import { languageById } from "./registry.ts";

/** A token that is both a member's name and a variable, and how the two are written apart. */
export interface Shorthand {
  /** Matches the type of its node, or of a parent that holds no other name. */
  readonly node: RegExp;
  /** Matches the type of the long form, `key: value`. */
  readonly pair: RegExp;
  /** What follows the name in the short form. */
  readonly tail?: string;
}

/** The indexed files, as far as a rule may ask about them. */
export interface Manifests {
  /** Undefined when the file is absent. */
  text(path: string): string | undefined;
}

export interface Naming {
  /** Matches a whole name. */
  readonly identifier: RegExp;
  /** Words that cannot be names, separated by spaces. */
  readonly reserved: string;
  /** A member may have a reserved word for its name. */
  readonly reservedMembers?: boolean;
  /** Members that every object has or that the runtime looks for, separated by spaces. */
  readonly fixed?: string;
  /** Where two top-level definitions of one name meet. By default, in one file or named package. */
  readonly topLevel?: "folder" | "program";
  /** What a capital first letter makes of a definition. */
  readonly capital?: "public" | "constant";
  /** A top-level type's file must have its name, or a loader derives the one from the other. */
  readonly typeFile?: "same" | "derived";
  /** A type can stand for an interface without saying so, and the graph has no edge for that. */
  readonly structural?: boolean;
  /** Members are commonly looked up by a name that is put together at run time. */
  readonly reflective?: boolean;
  /** Which definitions no string or data file can name, short of an attribute or a format string. */
  readonly unreflected?: "all" | "private";
  /** A type fits a library's interface by the names of its methods alone, as it does wherever `reflective` holds. */
  readonly duckTyped?: boolean;
  /** An override must say that it is one. */
  readonly marksOverrides?: boolean;
  readonly shorthand?: Shorthand;
  /** Matches the text before a name in the list of what a module exports. */
  readonly exportList?: RegExp;
  /** Loads what finds the member that a literal's key stands for. */
  keyMembers?(): Promise<KeyMembers>;
  /** Whether other projects can import a file's public definitions. Undefined when its manifest does not say. */
  isPublished?(path: string, files: Manifests): boolean | undefined;
}

const DEFAULTS: Naming = { identifier: /^[\p{L}_][\p{L}\p{M}\p{N}_]*$/u, reserved: KEYWORDS.join(" ") };
const WITH_DOLLAR = /^[\p{L}_$][\p{L}\p{M}\p{N}_$]*$/u;
const FLOW = "if else for while return break continue";
const C_WORDS = `${FLOW} do switch case default goto const static void char short int long float double enum volatile`;
const OBJECT_WORDS = "class new this try catch throw true false public private protected";
const JVM_MEMBERS = "toString equals hashCode clone finalize getClass notify notifyAll wait";

function nearest(path: string, name: string, files: Manifests): string | undefined {
  return ancestors(dirname(path)).find((folder) => files.text(join(folder, name)) !== undefined);
}

/** By language, or else by family. */
const BY_ID: Readonly<Record<string, Partial<Naming>>> = {
  script: {
    identifier: /^#?[\p{L}_$][\p{L}\p{M}\p{N}_$]*$/u,
    reserved: `${FLOW} ${OBJECT_WORDS} do switch case default const let var function void enum delete in typeof ` +
      "instanceof finally null super extends implements interface import export package static with yield await " +
      "debugger arguments eval undefined",
    reservedMembers: true,
    fixed: "constructor prototype toString toJSON valueOf then",
    structural: true,
    reflective: true,
    keyMembers: async () => (await import("./typescript/expected.ts")).keyMembers,
    shorthand: { node: /^shorthand_property_identifier/, pair: /^pair(?:_pattern)?$/ },
    exportList: /\bmodule\.exports\s*=\s*\{[^{}]*$/,
    isPublished(path, files) {
      const folder = nearest(path, "package.json", files);
      const manifest = folder === undefined ? undefined : files.text(join(folder, "package.json"))!;
      return manifest === undefined
        ? undefined
        : /"private"\s*:\s*true/.test(manifest)
        ? false
        : /"(?:exports|types|typings|module)"\s*:/.test(manifest) || undefined;
    },
  },
  python: {
    reserved: `${FLOW} False None True and as assert async await class def del elif except finally from global ` +
      "import in is lambda nonlocal not or pass raise try with yield",
    structural: true,
    reflective: true,
    exportList: /(?:^|\n)__all__\b[^=\n]*=\s*[[(][^\])]*["']$/,
  },
  go: {
    reserved:
      "break case chan const continue default defer else fallthrough for func go goto if import interface map " +
      "package range return select struct switch type var _",
    topLevel: "folder",
    capital: "public",
    duckTyped: true,
    unreflected: "private",
    isPublished: (path, files) => !/(?:^|\/)internal\//.test(path) && !/^package main\b/m.test(files.text(path) ?? ""),
  },
  rust: {
    reserved: `${FLOW} as async await const crate dyn enum extern false fn impl in let loop match mod move mut pub ` +
      "ref self Self static struct super trait true type unsafe use where abstract become box do final macro " +
      "override priv try typeof unsized virtual yield _",
    marksOverrides: true,
    unreflected: "all",
    shorthand: { node: /^shorthand_field_/, pair: /^field_(?:initializer|pattern)$/ },
    isPublished(path, files) {
      const folder = nearest(path, "Cargo.toml", files);
      if (folder === undefined) return undefined;
      return basename(path) !== "main.rs" && (files.text(join(folder, "src/lib.rs")) !== undefined ||
        /^\[lib\]/m.test(files.text(join(folder, "Cargo.toml"))!));
    },
  },
  java: {
    identifier: WITH_DOLLAR,
    reserved: `${C_WORDS} ${OBJECT_WORDS} abstract assert boolean byte extends final finally implements import ` +
      "instanceof interface native null package strictfp super synchronized throws transient _",
    fixed: JVM_MEMBERS,
    typeFile: "same",
  },
  kotlin: {
    reserved: `${FLOW} as class do false fun in interface is null object package super this throw true try typealias ` +
      "typeof val var when",
    marksOverrides: true,
  },
  scala: {
    reserved: "abstract case catch class def do else enum extends false final finally for given if implicit import " +
      "lazy match new null object override package private protected return sealed super then this throw trait true " +
      "try type val var while with yield",
    fixed: `${JVM_MEMBERS} apply unapply`,
  },
  csharp: {
    reserved: `${C_WORDS} ${OBJECT_WORDS} abstract as base bool byte checked decimal delegate event explicit extern ` +
      "finally fixed foreach implicit in interface internal is lock namespace null object operator out override " +
      "params readonly ref sealed sizeof string struct typeof uint ulong unsafe using virtual",
  },
  swift: {
    reserved: `${FLOW} as case catch class default defer deinit do enum extension false func guard import in init ` +
      "inout internal is let nil operator private protocol public repeat self Self static struct subscript super " +
      "switch throw throws true try typealias var where",
    topLevel: "folder",
  },
  c: {
    reserved: `${C_WORDS} auto extern inline register signed sizeof struct typedef union unsigned`,
    topLevel: "program",
  },
  cpp: {
    reserved: `${C_WORDS} ${OBJECT_WORDS} auto bool constexpr decltype delete explicit extern friend inline mutable ` +
      "namespace noexcept nullptr operator register signed sizeof struct template typedef typename union unsigned " +
      "using virtual and or not",
    topLevel: "program",
  },
  php: {
    reserved: `${FLOW} ${OBJECT_WORDS} abstract and array as case clone const default do echo elseif empty extends ` +
      "final finally fn foreach function global implements include instanceof interface isset list match namespace " +
      "null or print require static switch trait unset use var yield",
    reservedMembers: true,
    typeFile: "same",
    reflective: true,
  },
  ruby: {
    identifier: /^[\p{L}_][\p{L}\p{M}\p{N}_]*[?!]?$/u,
    reserved: "alias and begin break case class def do else elsif end ensure false for if in module next nil not or " +
      "redo rescue retry return self super then true undef unless until when while yield",
    fixed: "to_s inspect hash eql? each table_name_prefix",
    capital: "constant",
    typeFile: "derived",
    reflective: true,
    shorthand: { node: /^pair$/, pair: /^pair$/, tail: ":" },
  },
  dart: {
    identifier: /^[A-Za-z_$][\w$]*$/,
    reserved: `${FLOW} assert case catch class const default do enum extends false final finally in is new null ` +
      "rethrow super switch this throw true try var void with",
    fixed: "toString noSuchMethod toJson",
  },
  elixir: {
    identifier: /^[\p{L}_][\p{L}\p{M}\p{N}_]*[?!]?$/u,
    reserved: "true false nil when and or not in fn do end catch rescue after else",
    fixed: "init start_link child_spec handle_call handle_cast handle_info handle_continue terminate __using__ " +
      "config_change mount render handle_event handle_params handle_async on_mount",
    capital: "constant",
    reflective: true,
  },
  zig: {
    reserved: `${FLOW} align and anytype asm catch comptime const defer enum errdefer error export extern fn inline ` +
      "null opaque or orelse packed pub struct switch test threadlocal true false try type undefined union " +
      "unreachable var void volatile",
  },
  lua: {
    reserved: "and break do else elseif end false for function goto if in local nil not or repeat return then true " +
      "until while",
    reflective: true,
  },
  bash: {
    identifier: /^[A-Za-z_][\w-]*$/,
    reserved: "case do done elif else esac fi for function if in select then time until while",
    reflective: true,
  },
};

/** The naming rules of a language of the manifest. */
export function namingOf(language: string): Naming {
  const { dialectOf = "", family = "" } = languageById(language) ?? {};
  return { ...DEFAULTS, ...BY_ID[language] ?? BY_ID[dialectOf] ?? BY_ID[family] };
}

/** Whether a list of words that are separated by spaces has one. */
export function lists(words: string | undefined, word: string): boolean {
  return ` ${words ?? ""} `.includes(` ${word} `);
}

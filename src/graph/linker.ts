// Sets up the resolver and the frameworks' rules for an update, and links each file with both.

import { remember } from "../base/collections.ts";
import { R } from "../facts/unit.ts";
import type { Language } from "../languages/language.ts";
import { LANGUAGES } from "../languages/registry.ts";
import type { Rules } from "../languages/rules.ts";
import { F, type Linked } from "../store/layout.ts";
import { View } from "../store/view.ts";
import { FileLinker } from "./resolve/link.ts";
import { Lookups } from "./resolve/lookups.ts";
import { familyOf } from "./resolve/name_counts.ts";
import { RecordingProject } from "./resolve/project.ts";
import { FileResolver } from "./resolve/resolver.ts";
import { SignatureResolver, SignatureSet } from "./resolve/signatures.ts";
import { activeFrameworks } from "./wiring/active.ts";
import { FileWirer, RuleSet } from "./wiring/rules.ts";

/**
 * Outlines that were read and interface queries that were answered pile up in memory. After this many references or
 * answers they are dropped, and files that lie further on bring back those that they need.
 */
const MOST = { references: 600_000, answers: 30_000 } as const;

/** What applies to each language, by its id. */
interface Linking {
  readonly rules: ReadonlyMap<string, Rules>;
  readonly hosts: ReadonlyMap<string, Language["host"]>;
  readonly wiringRules: ReadonlyMap<string, RuleSet>;
  readonly signatures: ReadonlyMap<string, SignatureSet>;
  read(path: string): string | undefined;
}

class Linker {
  #references = 0;
  readonly #linking: Linking;
  readonly #view: View;
  readonly #projects = new Map<string, RecordingProject>();
  readonly #resolvers = new Map<string, FileResolver>();

  constructor(linking: Linking, view: View) {
    this.#linking = linking;
    this.#view = view;
  }

  get isFull(): boolean {
    const answers = this.#resolvers.values().reduce((sum, { queries }) => sum + queries.size, 0);
    return answers > MOST.answers || this.#references > MOST.references;
  }

  #projectOf(language: string, lookups: Lookups): RecordingProject {
    const family = familyOf(language);
    const project = remember(
      this.#projects,
      family,
      () => new RecordingProject(this.#view, family, this.#linking.read),
    );
    project.lookups = lookups;
    return project;
  }

  /** `host` is the language whose rules apply, as for a template that of the code which renders it. */
  #resolverOf(language: string, host: string, project: RecordingProject): FileResolver {
    const { rules, signatures } = this.#linking;
    return remember(this.#resolvers, `${language} ${host}`, () => {
      const own = host === language ? rules : new Map(rules).set(language, rules.get(host) ?? {});
      return signatures.has(host)
        ? new SignatureResolver(project, own, signatures.get(host)!)
        : new FileResolver(project, own);
    });
  }

  link(file: number): Linked {
    const view = this.#view;
    const { rules, hosts, wiringRules } = this.#linking;
    const { language } = view.file(file);
    const mentions = view.part(file, "mentions");
    const wiring = wiringRules.get(language);
    if (!rules.has(language) && !wiring) {
      return {
        links: new Int32Array(0),
        lookups: new Int32Array(0),
        open: mentions,
        ambiguous: 0,
        unresolved: 0,
      };
    }
    const unit = view.unit(file);
    const lookups = new Lookups();
    const host = hosts.get(language)?.(this.#projectOf(language, lookups), unit) ?? language;
    const resolver = this.#resolverOf(language, host, this.#projectOf(host, lookups));
    resolver.open(unit);
    const references = view.part(file, "references");
    this.#references += references.length / R.width;
    const linked = new FileLinker(resolver).link(references, mentions);
    const wired = wiring && new FileWirer(resolver, wiring, references).run();
    unit.dropLiterals();
    return { ...linked, wiring: wired, lookups: lookups.toArray() };
  }
}

/** Loads the rules that these files need, and returns the function that links one of them. */
export async function openLinker(
  view: View,
  files: readonly number[],
  read: (path: string) => string | undefined,
): Promise<(file: number) => Linked> {
  const families = new Set(files.map((file) => familyOf(view.file(file).language)));
  const present = new Set<string>();
  for (let file = 0; file < view.fileCount; file++) present.add(LANGUAGES[view.overlay.fileWord(file, F.language)].id);
  // A template may be rendered from any language.
  const languages = LANGUAGES.filter(({ id, family }) =>
    (families.has(family) || families.has("template")) && present.has(id)
  );
  const frameworks = await activeFrameworks(view, languages);
  const rules = new Map<string, Rules>();
  const hosts = new Map<string, Language["host"]>();
  for (const { id, load } of languages.filter(({ content }) => !content || content === "markup")) {
    const { language } = await load();
    rules.set(id, language.rules ?? {});
    hosts.set(id, language.host);
  }
  const wiringRules = new Map([...frameworks].map(([id, active]) => [id, new RuleSet(active)]));
  const signatures = new Map<string, SignatureSet>();
  for (const [id, active] of frameworks) {
    const tables = active.flatMap((framework) => framework.signatures ?? []);
    if (tables.length === 0 || !rules.has(id)) continue;
    signatures.set(id, new SignatureSet(tables));
    rules.set(id, signatures.get(id)!.extend(rules.get(id)!));
  }
  const linking = { rules, hosts, wiringRules, signatures, read };
  let linker: Linker | undefined;
  return (file) => {
    if (!linker || linker.isFull) linker = new Linker(linking, new View(view.overlay, view.listing));
    return linker.link(file);
  };
}

// Sets up the resolver and the frameworks' rules for an update, and links each file with both.

import { remember } from "../base/collections.ts";
import type { Language } from "../languages/language.ts";
import { LANGUAGES } from "../languages/registry.ts";
import type { Rules } from "../languages/rules.ts";
import { F, type Linked } from "../store/layout.ts";
import type { View } from "../store/view.ts";
import { FileLinker } from "./resolve/link.ts";
import { Lookups } from "./resolve/lookups.ts";
import { familyOf } from "./resolve/name_counts.ts";
import { RecordingProject } from "./resolve/project.ts";
import { FileResolver } from "./resolve/resolver.ts";
import { SignatureResolver, SignatureSet } from "./resolve/signatures.ts";
import { activeFrameworks } from "./wiring/active.ts";
import { FileWirer, RuleSet } from "./wiring/rules.ts";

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
  const projects = new Map<string, RecordingProject>();
  const projectOf = (language: string, lookups: Lookups) => {
    const project = remember(projects, familyOf(language), () => new RecordingProject(view, familyOf(language), read));
    project.lookups = lookups;
    return project;
  };
  return (file) => {
    const { language } = view.file(file);
    const mentions = view.part(file, "mentions");
    const wiring = wiringRules.get(language);
    if (!rules.has(language) && !wiring) {
      return { links: new Int32Array(0), lookups: new Int32Array(0), open: mentions, ambiguous: 0, unresolved: 0 };
    }
    const unit = view.unit(file);
    const lookups = new Lookups();
    const host = hosts.get(language)?.(projectOf(language, lookups), unit) ?? language;
    const project = projectOf(host, lookups);
    const own = host === language ? rules : new Map(rules).set(language, rules.get(host) ?? {});
    const resolver = signatures.has(host)
      ? new SignatureResolver(project, unit, own, signatures.get(host)!)
      : new FileResolver(project, unit, own);
    const references = view.part(file, "references");
    const linked = new FileLinker(resolver).link(references, mentions);
    const wired = wiring && new FileWirer(resolver, wiring, references).run();
    return { ...linked, wiring: wired, lookups: project.lookups.toArray() };
  };
}

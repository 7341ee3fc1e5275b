// What modifiers and annotations say about a definition: who may use it, and whether a framework runs it.

import { Flag, isType } from "../../base/model.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Node } from "../../facts/tree.ts";

const byWord = (rows: readonly (readonly [number, string])[]) =>
  new Map(rows.flatMap(([flags, words]) => words.split(" ").map((word) => [word, flags] as const)));

const ANNOTATIONS = byWord([
  [
    Flag.Test | Flag.TestCase,
    "Test ParameterizedTest RepeatedTest TestFactory TestTemplate Theory Fact TestCase TestCaseSource TestMethod " +
    "DataTestMethod SkippableFact SkippableTheory",
  ],
  [
    Flag.Test | Flag.Fixture,
    "Before After BeforeEach AfterEach BeforeAll AfterAll BeforeClass AfterClass BeforeMethod AfterMethod BeforeSuite " +
    "AfterSuite BeforeTest AfterTest DataProvider SetUp TearDown OneTimeSetUp OneTimeTearDown TestInitialize " +
    "TestCleanup ClassInitialize ClassCleanup AssemblyInitialize AssemblyCleanup",
  ],
  [Flag.Test, "TestFixture SetUpFixture TestClass RunWith ExtendWith SpringBootTest"],
  [Flag.Override, "Override"],
  [Flag.Static, "JvmStatic"],
  [
    Flag.Entry,
    "main Bean Component Service Repository Controller RestController Configuration SpringBootApplication Provides " +
    "RequestMapping GetMapping PostMapping PutMapping PatchMapping DeleteMapping ExceptionHandler EventListener " +
    "Subscribe Scheduled KafkaListener PostConstruct PreDestroy GET POST PUT PATCH DELETE Benchmark TaskAction " +
    "ApiController Route HttpGet HttpPost HttpPut HttpPatch HttpDelete ModuleInitializer GlobalSetup",
  ],
  [Flag.Implicit, "Inject Autowired JsonCreator JsonConstructor OnDeserialized OnDeserializing OnSerializing"],
]);

const MODIFIERS = byWord([
  [Flag.Private, "private file"],
  [Flag.Static, "static"],
  [Flag.Constant, "const"],
  [Flag.Override, "override actual"],
  [Flag.Implicit, "operator implicit"],
]);

/** The keywords among a definition's modifiers, and the simple names of its annotations. */
export interface Marks {
  readonly words: ReadonlySet<string>;
  readonly annotations: readonly string[];
}

/** Reads modifiers and annotations, each a node of its own. */
export function readMarks(x: Extractor, nodes: readonly Node[]): Marks {
  const words = new Set<string>();
  const annotations: string[] = [];
  for (const node of nodes) {
    const text = x.tree.text(node);
    if (x.rule(node).decorator) annotations.push(/^@?(?:\w+[.:])*(\w*)/.exec(text)![1].replace(/Attribute$/, ""));
    else words.add(text);
  }
  return { words, annotations };
}

/** The flags that marks give a definition about to be made. `open` is whether it is public when it says nothing. */
export function flagsOf(x: Extractor, { words, annotations }: Marks, open: boolean): number {
  let flags = 0;
  for (const word of words) flags |= MODIFIERS.get(word) ?? 0;
  for (const annotation of annotations) flags |= ANNOTATIONS.get(annotation) ?? 0;
  const { def, kind } = x.scope.home;
  const reachable = kind === "container" && (!isType(def.kind) || def.flags & Flag.Public);
  const closed = [...words].some((word) => /^(?:private|internal|file)\b/.test(word));
  const said = words.has("public") || words.has("protected");
  return flags | (reachable && !(flags & Flag.Private) && (said || (open && !closed)) ? Flag.Public : 0);
}

/** Marks each type that holds a test as test code, with all that is in it. */
export function spreadTestMarks({ defs }: Extractor): void {
  for (const def of defs) {
    // An annotation on a class marks its methods as tests, not the class as one.
    if (isType(def.kind)) def.flags &= ~(Flag.TestCase | Flag.Fixture);
    if (!(def.flags & Flag.TestCase)) continue;
    for (let up = def.parent; up && up.kind !== "package" && up.kind !== "module"; up = up.parent) {
      up.flags |= Flag.Test;
    }
  }
  for (const def of defs) def.flags |= (def.parent?.flags ?? 0) & Flag.Test;
}

// probe.ts CHECKOUT [RECORD...]
// Prints as JSON what a checkout offers through its public fronts, and what it reads in each record's stored files.
// It is a process of its own because it changes the working folder and the environment.

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { fixture } from "./fixture.ts";
import { EDITS, READS, READS_OF_STORED, WRITES } from "./questions.ts";

const [checkout, ...records] = Deno.args;
const library = await import(pathToFileURL(join(checkout, "mod.ts")).href);
const environment = Deno.env.toObject();
const read = (...path) => readFileSync(join(...path), "utf8");
/** The files that users keep, from the folder above the fixture, which is also the home folder. One skill is enough. */
const STORED = /^repo\/(\.ripwire_\w+|context\.md|context\/.*\.md)$|\/\.ripwire-manifest-v1$/;

const names = new Map();
function add(owner, ...found) {
  names.set(owner, new Set([...names.get(owner) ?? [], ...found]));
}

function addExports() {
  add("entry points", ...Object.keys(JSON.parse(read(checkout, "deno.json")).exports));
  const { stdout } = new Deno.Command(Deno.execPath(), {
    args: ["doc", "mod.ts"],
    cwd: checkout,
    env: { NO_COLOR: "1" },
  })
    .outputSync();
  const declared = new TextDecoder().decode(stdout).matchAll(/^(?:type|interface) (\w+)/gm);
  add("exported types", ...Array.from(declared, ([, name]) => name));
  add("exports", ...Object.keys(library));
}

/** The command reference is generated from the same table as the parser of flags. */
function addFlags() {
  for (const section of read(checkout, "docs/commands.md").split(/^##+ /m)) {
    const verb = /Library: `(\w+)`/.exec(section)?.[1] ?? "every verb";
    const flags = section.matchAll(/(?:(?<![^])|^- )`(--[\w-]+|[a-z]+(?= ))/gm);
    add(`flags of ${verb}`, ...Array.from(flags, ([, flag]) => flag));
  }
}

/** Each tool's arguments with their types and choices, and which of them may be left out. */
async function addTools(project) {
  const client = new Client({ name: "probe", version: "1" });
  const args = ["run", "-qA", join(checkout, "mcp.ts")];
  const env = { ...environment, RIPWIRE_CACHE_DIR: project.cache };
  await client.connect(new StdioClientTransport({ command: Deno.execPath(), args, env, cwd: project.root }));
  for (const { name, inputSchema: { properties = {}, required = [] } } of (await client.listTools()).tools) {
    add("tools", name);
    for (const [key, { type, enum: choices = [] }] of Object.entries(properties)) {
      add(`tool ${name}`, ...[type].flat().map((one) => `${key}:${one}`), ...choices.map((one) => `${key}=${one}`));
      if (!required.includes(key)) add(`tool ${name}`, `${key}?`);
    }
  }
  await client.close();
}

function keysOf(value, path = "") {
  if (Array.isArray(value)) return value.flatMap((item) => keysOf(item, path));
  if (typeof value !== "object" || value === null) return value === undefined ? [] : [path];
  return Object.entries(value).flatMap(([key, inner]) => keysOf(inner, path ? `${path}.${key}` : key));
}

function addAnswer(verb, answer) {
  add(`data of ${verb}`, ...keysOf(answer.data));
  add(`json of ${verb}`, ...keysOf(JSON.parse(library.serialize(answer, "json"))));
  const markup = library.serialize(answer, "xml").replace(/<!\[CDATA\[[^]*?\]\]>|<!--[^]*?-->/g, "");
  for (const [, element, attributes] of markup.matchAll(/<([\w-]+)((?:\s+[\w-]+="[^"]*")*)\s*\/?>/g)) {
    const keys = Array.from(attributes.matchAll(/([\w-]+)="[^"]*"/g), ([, key]) => `${element}@${key}`);
    add(`xml of ${verb}`, element, ...keys);
  }
}

/** Asks in the fixture, with a home folder and a cache of its own. Returns the data of each answer. */
async function askAll(project, questions) {
  Deno.chdir(project.root);
  for (const name of Object.keys(environment)) if (name !== "PATH") Deno.env.delete(name);
  Deno.env.set("HOME", project.scratch);
  Deno.env.set("RIPWIRE_CACHE_DIR", project.cache);
  using repository = library.open(project.root);
  const answers = [];
  for (const [verb, args] of questions) {
    try {
      const answer = await repository.ask(verb, typeof args === "function" ? args(answers.at(-1)) : args);
      addAnswer(verb, answer);
      answers.push(JSON.parse(JSON.stringify(answer.data).replaceAll(project.scratch, "~")));
    } catch (error) {
      throw new Error(`${verb} ${JSON.stringify(args)}: ${error.message}`, { cause: error });
    }
    // The refusal of an unknown argument lists the known ones.
    const refusal = await repository.ask(verb, { "?": 1 }).catch((error) => error.message);
    add(`arguments of ${verb}`, ...refusal.split("there is ")[1].split(", ").filter((name) => name !== "none"));
  }
  return answers;
}

function storedFiles({ scratch }) {
  const paths = readdirSync(scratch, { recursive: true }).filter((path) => statSync(join(scratch, path)).isFile())
    .sort();
  const skill = paths.find((path) => path.endsWith("/.ripwire-sum")).replace(".ripwire-sum", "");
  const kept = paths.filter((path) => STORED.test(path) || path.startsWith(skill));
  // An installed skill holds the absolute path of its ripwire, so a stand-in takes its place, with its own checksum.
  const text = "A skill.\n";
  const step = (hash, char) => BigInt.asUintN(64, (hash ^ BigInt(char.charCodeAt(0))) * 0x100000001b3n);
  const sum = [...text].reduce(step, 0xcbf29ce484222325n).toString(16).padStart(16, "0");
  const files = Object.fromEntries(kept.map((path) => [path, read(scratch, path)]));
  return { ...files, [`${skill}SKILL.md`]: text, [`${skill}.ripwire-sum`]: `${sum}\n` };
}

async function readBack(stored) {
  using project = fixture();
  project.write(Object.fromEntries(Object.entries(stored).map(([path, text]) => [`../${path}`, text])));
  return await askAll(project, READS_OF_STORED);
}

using project = fixture();
addExports();
addFlags();
await addTools(project);
await askAll(project, [...READS, ...WRITES]);
const stored = storedFiles(project);
await askAll(project, [...READS, ...EDITS]);
const readBacks = [];
for (const files of records.length > 0 ? records.map((path) => JSON.parse(read(path)).stored) : [stored]) {
  readBacks.push(await readBack(files));
}
const listed = [...names].map(([owner, found]) => [owner, [...found].sort().join(" ")]).sort();
console.log(JSON.stringify({ version: library.VERSION, names: Object.fromEntries(listed), stored, readBacks }));

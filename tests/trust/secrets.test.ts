import { assert } from "../support/assert.ts";
import { Project } from "../support/project.ts";

const KEY_LINE = "MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7";
const SECRETS = ["wJalrXUtnFEMI/K7MDENG/bPxRfiCYEXAMPLEKEY", "opensesame", "dXNlcjpodW50ZXIy", KEY_LINE];

Deno.test("matched lines are masked, also where only their file gives the credential away", async () => {
  using project = new Project({
    ".aws/credentials": `[default]\naws_secret_access_key = ${SECRETS[0]}\n`,
    ".netrc": `machine example.com\n  login me\n  password ${SECRETS[1]}\n`,
    ".docker/config.json": `{"auths": {"example.com": {"auth": "${SECRETS[2]}"}}}\n`,
    "key.py": `KEY = """-----BEGIN PRIVATE KEY-----\n${KEY_LINE}\n-----END PRIVATE KEY-----"""\n`,
  });
  const all = JSON.stringify(await project.ask("regex", { pattern: "." }));
  for (const secret of SECRETS) assert.ok(!all.includes(secret), secret);
  assert.match(all, /login me/);
  const { out } = await project.cli(["--regex=.", "--no-redact"]);
  for (const secret of SECRETS) assert.ok(out.includes(secret), secret);
});

Deno.test("a home folder as the root is warned of", async () => {
  using project = new Project({ "a.py": "x = 1\n" });
  assert.match((await project.cli(["--grep=x"], { env: { HOME: project.root } })).err, /home folder/);
});

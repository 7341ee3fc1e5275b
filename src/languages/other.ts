// Text files in no language of the manifest. They are indexed for their words alone, so that a name in one is found.

import { basename, extname } from "../base/path.ts";

const endings = (...lines: string[]) => new Set(lines.join(" ").split(" ").map((ending) => `.${ending}`));

/** Not worth a stat on every call. A binary file with any other ending is found out by its first bytes. */
const MEDIA = endings(
  "png jpg jpeg gif webp avif ico icns bmp tif tiff svg psd pdf eps woff woff2 ttf otf eot mp3 mp4 mov wav ogg webm",
  "zip gz tgz bz2 xz zst 7z tar jar war gem whl class o a so dylib dll exe wasm pyc mo bin db sqlite sqlite3 scip",
);

/** Lock files, source maps, logs and ripwire's own stores only repeat names that are written elsewhere. */
const MACHINE_WRITTEN =
  /(?:[.-]lock(?:\.json|\.yaml)?|^npm-shrinkwrap\.json|^go(?:\.work)?\.sum|\.(?:map|log|ripwirecache))$|^\.ripwire/;

/** One line of such a file can be a credential with nothing around it to give it away. */
const SECRETS =
  /^(?:\.env(?!.*\.(?:example|sample)).*|id_[a-z\d]+|\.(?:netrc|npmrc|pypirc|pgpass|htpasswd)|.*\.(?:pem|key|env))$/;

/** Documents, manual pages, translations and patches. */
const PROSE = endings("po pot xlf xliff tex org rdoc pod ronn textile rtf man 1 2 3 4 5 6 7 8 patch diff");
const PROSE_NAME =
  /^(?:\d+-)?(?:licen[cs]e|copying|notice|authors|contributors|changelog|changes|history|news|readme|releasenotes|todo|install|bugs|manifesto|thanks)(?:[-_.][A-Z\d][\w.-]*)?$/i;

/** Programming languages that have no grammar here. */
const SOURCE = endings(
  "adb ads apex asm awk bas bat cbl clj cljc cljs cls cmd cob coffee cr d el elm erl f f03 f08 f77",
  "f90 f95 fish for fs fsi fsx gd gleam glsl groovy hack hlsl hrl hs hx jl lean lhs lisp ml mli mojo nim nix odin",
  "pas pl pm ps1 psm1 purs pxd pyx qml r raku re res rkt s sas scm sml sol sv svh tcl tf v vala vb vbs vhd vhdl vim",
  "wgsl",
);

/** Whether a file's lines must never be shown. */
export function holdsSecrets(path: string): boolean {
  return SECRETS.test(basename(path));
}

/** Whether a file that no language claims is indexed, if it proves to be text. */
export function isSearchable(path: string): boolean {
  const name = basename(path);
  return !MEDIA.has(extname(name).toLowerCase()) && !MACHINE_WRITTEN.test(name) && !SECRETS.test(name);
}

/** Whether a file that no language claims is written for people alone. */
export function isProse(path: string): boolean {
  const name = basename(path);
  return PROSE.has(extname(name).toLowerCase()) || (!/\.[a-z]+$/.test(name) && PROSE_NAME.test(name));
}

/** The ending, without its dot, of source in a programming language that is not parsed. */
export function unreadLanguage(path: string): string | undefined {
  const ending = extname(basename(path)).toLowerCase();
  return SOURCE.has(ending) ? ending.slice(1) : undefined;
}

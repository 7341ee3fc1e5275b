// One page that needs no network. Its policy lets only its own script run, whatever the data holds.

import type { Atlas } from "./atlas.ts";
import { SCRIPT } from "./page_script.ts";

const STYLE = `
* { box-sizing: border-box }
body { margin: 0; height: 100vh; display: grid; grid-template: auto minmax(0, 1fr) / minmax(0, 1fr) 380px;
  font: 14px/1.35 system-ui, sans-serif; color: #1d232b; background: #fff }
header { display: flex; flex-wrap: wrap; gap: 0 14px; align-items: baseline; align-content: center; padding: 6px 12px;
  overflow-wrap: anywhere }
h1 { margin: 0; font-size: 17px }
h2 { margin: 0; font-size: 17px; overflow-wrap: anywhere }
h3 { margin: 16px 0 4px; font-size: 12px; text-transform: uppercase; letter-spacing: .04em; color: #566070 }
a { color: #1558b0; text-decoration: none }
p { margin: 4px 0; overflow-wrap: anywhere }
#trail { flex: 1 0 auto; max-width: 100% }
#legend { font-size: 12px }
#search { align-self: center; margin: 8px 12px 8px 0; padding: 6px 10px; font: inherit; border: 1px solid #aab2be; border-radius: 6px }
#map { grid-area: 2 / 1; position: relative; margin: 0 12px 12px }
#panel { grid-area: 2 / 2; outline: 0; overflow-y: auto; padding: 0 12px 12px 0 }
.dim, small { color: #566070 }
small { display: block; font-size: 12px }
.scale { display: inline-block; width: 70px; height: 10px; margin: 0 6px;
  background: linear-gradient(to right, hsl(50 90% 88%), hsl(26 82% 63%), hsl(2 75% 38%)) }
.tile { position: absolute; overflow: hidden; text-indent: 3px; font-size: 11px; line-height: 14px; white-space: nowrap;
  text-overflow: ellipsis; color: #1d232b; background: #e3e8ee }
.tile.open { font-weight: 600; background: #f6f7f9; box-shadow: inset 0 0 0 1px #b9c1cc }
.tile.folder:not(.open) { white-space: normal; overflow-wrap: anywhere; text-indent: 0; padding: 0 2px }
.tile.hot { color: #fff }
.tile:hover, .tile.chosen { outline: 2px solid #1558b0; outline-offset: -2px }
.tile.chosen { outline-width: 3px }
.row { display: block; padding: 3px 6px; border-radius: 4px; overflow-wrap: anywhere }
.row b { font-weight: 500 }
.row:hover, .row:focus { background: #eef2f7 }
.said { padding: 6px 8px; border-left: 3px solid #e0a100; background: #fff8e4 }
button { margin: 4px 6px; font: inherit }
@media (max-width: 800px) { body { grid-template: auto auto 55vh auto / minmax(0, 1fr) } #search, #panel { margin-left: 12px }
  #map { grid-area: 3 / 1 } #panel { grid-area: 4 / 1 } }
`;

async function sourceHash(text: string): Promise<string> {
  return `'sha256-${new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text))).toBase64()}'`;
}

/** The whole document. */
export async function pageOf(atlas: Atlas): Promise<string> {
  const data = JSON.stringify(atlas).replace(/[<\x7f-\x9f]/g, (char) => `\\u00${char.charCodeAt(0).toString(16)}`);
  const policy = `default-src 'none'; script-src ${await sourceHash(SCRIPT)}; style-src ${await sourceHash(STYLE)}`;
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${atlas.name.replace(/[&<\p{Control}]/gu, (char) => `&#${char.charCodeAt(0)};`)} · ripwire map</title>
<style>${STYLE}</style>
<header>
<h1 id="name"></h1><span id="about" class="dim"></span><nav id="trail" aria-label="Folder"></nav>
<span id="legend" class="dim">area: lines<span class="scale"></span><span id="heat"></span></span>
</header>
<input id="search" type="search" placeholder="Search definitions and files (/)" aria-label="Search" autofocus>
<aside id="panel" tabindex="-1"></aside>
<main id="map" aria-label="Treemap"></main>
<script id="atlas" type="application/json">${data}</script>
<script>${SCRIPT}</script>
</html>
`;
}

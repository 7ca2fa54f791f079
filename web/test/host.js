// A documentation site on an origin of its own, for embeds to live in.

import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, extname, join } from "node:path";
import { Playground } from "./playground.js";

const types = { ".html": "text/html; charset=utf-8", ".css": "text/css", ".js": "text/javascript", ".xml": "text/xml" };

/** Writes files into a folder that lasts as long as the test. */
export function folderOf(t, files) {
  const dir = mkdtempSync(join(tmpdir(), "haplab-host"));
  t.after(() => rmSync(dir, { recursive: true }));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), text);
  }
  return dir;
}

/** Serves a folder on loopback, and gives its address. */
export async function serveFolder(t, dir) {
  const server = createServer((request, response) => {
    const name = new URL(request.url, "http://host").pathname.replace(/\/$/, "/index.html");
    try {
      const body = readFileSync(join(dir, name));
      response.writeHead(200, { "Content-Type": types[extname(name)] ?? "application/octet-stream" }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return `http://localhost:${server.address().port}/`;
}

/** The nth example of a page. */
export function embedded(page, nth = 0) {
  return new Playground(page, page.locator("haplab-example, .pg-embed").nth(nth));
}

export async function runLive(page, nth = 0) {
  const p = embedded(page, nth);
  await p.scope.getByRole("button", { name: "Run live" }).click();
  await p.settled();
  return p;
}

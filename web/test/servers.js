// Servers other than `haplab serve`, on loopback, that end with their test.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { root } from "./harness.js";

/** Serves with `handle(request, response)`. `stop` makes it unreachable, as going offline does. */
export async function listen(t, handle) {
  const server = createServer(handle).listen(0, "127.0.0.1");
  await once(server, "listening");
  const stop = () => server.close().closeAllConnections();
  t.after(stop);
  return { url: `http://127.0.0.1:${server.address().port}/`, stop };
}

/**
 * Serves dist/ under a path as the plainest server would: it compresses nothing, sets no cache or CORS header, and
 * does not know wasm's type. `alter(name, bytes)` may change what a file holds, or supply one that dist/ lacks. With `gateway.down` set, it
 * answers as a proxy does that cannot reach the site.
 */
export async function plainSite(t, path, alter = (_name, bytes) => bytes) {
  const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
  const strays = [];
  const gateway = { down: false };
  const server = await listen(t, async (request, response) => {
    if (gateway.down) return response.writeHead(502).end("Bad Gateway");
    const { pathname } = new URL(request.url, "http://any");
    const name = pathname.slice(path.length + 1) || "index.html";
    const inside = pathname.startsWith(`/${path}`);
    const bytes = inside && alter(name, await readFile(join(root, "dist", name)).catch(() => {}));
    if (!bytes) strays.push(pathname);
    response.writeHead(bytes ? 200 : 404, { "Content-Type": types[extname(name)] ?? "application/octet-stream" });
    response.end(bytes || "");
  });
  return { ...server, url: server.url + path, strays, gateway };
}

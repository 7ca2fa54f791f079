import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { freshContext, site } from "./harness.js";
import { folderOf, runLive, serveFolder } from "./host.js";
import { openPlayground } from "./playground.js";
import { listen } from "./servers.js";

const answers = {
  "/list": [200, { ETag: '"v1"' }, "# from the server\n# <b>two</b>\n"],
  "/odd": [200, {}, ' # "a": \\ \u0085\u2028\r\n\n'],
  "/gone": [404, {}, "no"],
  "/moved": [302, { Location: "/list" }, ""],
  "/huge": [200, {}, Buffer.alloc(10 * 2 ** 20 + 1, "#")],
  "/binary": [200, {}, Buffer.from([0xff, 0xfe])],
  "/closed": [200, { "Access-Control-Allow-Origin": "null" }, "# private"],
};

/** A loopback server that notes what it is asked. */
async function serve(t) {
  const asked = [];
  const server = await listen(t, ({ url, headers }, response) => {
    asked.push({ url, headers });
    const [status, own, body] = answers[url];
    response.writeHead(status, { "Access-Control-Allow-Origin": "*", "Access-Control-Expose-Headers": "*", ...own });
    response.end(body);
  });
  return { asked, host: new URL(server.url).host };
}

const fetching = (...urls) =>
  `haproxyConfig:\n  template: |\n    global\n${urls.map((url) => `    {{ http.Fetch("${url}") }}\n`).join("")}`;

const offer = (p, path) => p.part("urls").locator(".problem", { hasText: path });

test("a response that is typed in answers the URL, with no request", async (t) => {
  const { asked, host } = await serve(t);
  const config = fetching(`http://${host}/list`).replace('")', '", map[string]any{"critical": true})');
  const p = await openPlayground(t, { doc: { config } });
  await p.press("Add a response");
  await p.page.getByLabel("Body").fill("# typed\n# by hand");
  await p.press("Add the response");
  await p.shows("output", /# typed\n# by hand/);
  await p.part("urls").waitFor({ state: "hidden" });
  assert.deepEqual(asked, []);
});

test("a link makes no request, and a click that names the host makes one", async (t) => {
  const { asked, host } = await serve(t);
  const payload = { c: fetching(`http://${host}/list`), r: "", tab: "timeline" };
  const path = `#s=${gzipSync(JSON.stringify(payload)).toString("base64url")}`;
  const before = (context) => context.addCookies([{ name: "session", value: "1", url: `http://${host}` }]);
  const p = await openPlayground(t, { path, before });
  await p.shows("account", /cannot be fetched/);
  await p.part("urls").waitFor();
  assert.deepEqual(asked, []);

  await p.press(`Fetch from ${host}`);
  await p.shows("account", /accepted for good/);
  await p.openTab("scenario.yaml");
  assert.match(await p.text("scenario"), /etag: "\\"v1\\""\n +body: \|\n +# from the server\n +# <b>two<\/b>/);
  await p.page.reload();
  await p.shows("account", /accepted for good/);
  assert.deepEqual(
    asked.map(({ url, headers }) => [url, headers.cookie, headers.referer]),
    [["/list", undefined, undefined]],
  );
});

test("a real answer is kept exactly, and one that cannot be is explained", async (t) => {
  const { asked, host } = await serve(t);
  const paths = ["/odd", "/gone", "/moved", "/huge", "/binary", "/closed"];
  const config = fetching(...paths.map((path) => `http://${host}${path}`), `http://user:secret@${host}/login`);
  const p = await openPlayground(t, { doc: { config } });
  const press = (path) =>
    offer(p, path)
      .getByRole("button", { name: /^Fetch/ })
      .click();
  await press("/odd");
  assert.ok((await p.shows("output", /"a"/)).includes(answers["/odd"][2]));
  await press("/gone");
  await p.shows("problems", /404/);
  for (const [path, reason] of [
    ["/moved", /redirects/],
    ["/huge", /maximum size of 10485760 bytes/],
    ["/binary", /not UTF-8/],
    ["/closed", /CORS/],
  ]) {
    await press(path);
    assert.match(await offer(p, path).getByRole("alert").textContent(), reason);
  }
  assert.deepEqual(await offer(p, "/login").getByRole("button").allTextContents(), ["Add a response"]);
  assert.deepEqual(
    asked.map(({ url }) => url),
    paths,
  );
});

test("an embed makes no request until the same click", async (t) => {
  const { asked, host } = await serve(t);
  const script = `<script src="${(await site()).url}embed.js" defer></script>`;
  const example = `<haplab-example tab="timeline"><pre>${fetching(`http://${host}/list`)}</pre></haplab-example>`;
  const page = await (await freshContext(t)).newPage();
  await page.goto(await serveFolder(t, folderOf(t, { "index.html": `<!doctype html>${script}${example}` })));
  const p = await runLive(page);
  await p.shows("totals", /1 render/);
  await p.part("urls").waitFor();
  assert.deepEqual(asked, []);
  await p.press(`Fetch from ${host}`);
  await p.shows("totals", /2 renders/);
  assert.equal(asked.length, 1);
});

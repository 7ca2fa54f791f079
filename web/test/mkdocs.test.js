import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { eventually, freshContext, haplab, program, site } from "./harness.js";
import { folderOf, runLive, serveFolder } from "./host.js";
import { openPlayground } from "./playground.js";

const fence = (language, text) => `\`\`\`${language}\n${text}\n\`\`\``;

const settings = (script, url) => `site_name: Docs
site_url: ${url}
theme:
  name: material
  font: false
  features: [navigation.instant]
  palette:
    - {scheme: default, toggle: {icon: material/brightness-7, name: Go dark}}
    - {scheme: slate, toggle: {icon: material/brightness-4, name: Go light}}
markdown_extensions: [md_in_html, pymdownx.superfences]
extra_javascript: [${script}]
`;

const watching = `# Watching

<div class="pg-embed" markdown data-title="One backend each" data-controls="tabs,resources" data-difficulty="1">
<p class="pg-task" markdown>Rename the **Service**.</p>

${fence(
  "yaml",
  `watchedResources:
  services: {apiVersion: v1, resources: services, indexBy: [metadata.name]}
haproxyConfig:
  template: |
    {%- for _, s := range resources.services.List() %}
    backend {{ s.metadata.name }}
    {%- end %}`,
)}

${fence("yaml", "apiVersion: v1\nkind: Service\nmetadata: {name: cart}")}

<details class="pg-hint" markdown><summary>Hint</summary>

${fence("yaml", "metadata: {name: …}")}

</details>
</div>
`;

const index = `# Home\n\n<div class="pg-embed" markdown data-scriggo>\n\n${fence("go", "{{ 1 + 1 }}")}\n\n</div>\n`;

test("examples run in a MkDocs Material site, also after instant navigation", async (t) => {
  const served = folderOf(t, {});
  const url = await serveFolder(t, served);
  const dir = folderOf(t, {
    "mkdocs.yml": settings(`${(await site()).url}embed.js`, url),
    "docs/index.md": index,
    "docs/watching.md": watching,
  });
  const run = (command, ...args) => execFileSync(command, args, { cwd: dir, encoding: "utf8", stdio: "pipe" });
  assert.match(run(haplab, "docs", "build", "docs"), /2 found, 0 broken/);
  run(program("mkdocs"), "build", "--site-dir", served);
  assert.match(run(haplab, "docs", "check", served), /2 found, 0 broken/);

  const page = await (await freshContext(t)).newPage();
  await page.goto(url);
  await (await runLive(page)).shows("output", /^2/);
  await page.evaluate(() => {
    window.sameDocument = true;
  });
  await page.locator(".md-sidebar--primary").getByRole("link", { name: "Watching" }).click();
  await page.locator(".haplab-output", { hasText: "backend cart" }).waitFor();
  assert.ok(await page.evaluate(() => window.sameDocument));

  const p = await runLive(page);
  await p.openTab("resources.yaml");
  // Material takes s, f, p and n for search and paging, unless the keys stay in the editor.
  await p.retype("resources", "cart", "spfn");
  await p.shows("output", /backend spfn/);

  await page.getByTitle("Go dark").click();
  await eventually(async () => assert.equal(await page.locator(".embed-live").getAttribute("data-theme"), "dark"));
});

test("Share's own markup, and examples on hosted files and presets, run in MkDocs", async (t) => {
  const config = [
    {
      name: "library.yaml",
      text: "templateSnippets:\n  a:\n    template: |\n      ```\n\n      *x*\t<b>\n      ```\n",
    },
    { name: "main.yaml", text: "haproxyConfig:\n  template: '{{ render \"a\" }}'\n" },
  ];
  const sharing = await openPlayground(t, { doc: { config } });
  await sharing.press("Share");
  await sharing.page.getByRole("dialog").getByRole("tab", { name: "Embed" }).click();
  const markup = await eventually(async () => (await sharing.part("shared").inputValue()).match(/^<div>.*/s)[0]);

  const library = "haproxyConfig: {template: '# {{ render \"a\" }}'}\ntemplateSnippets: {a: {template: theirs}}\n";
  const onLibrary = (attributes) => `<div class="pg-embed" markdown ${attributes}>

${fence("yaml", "templateSnippets: {a: {template: mine}}")}

<pre class="expect"># mine</pre>
</div>`;
  const served = folderOf(t, {});
  const url = await serveFolder(t, served);
  const examples = [
    markup,
    onLibrary('data-config-src="../lib/base.yaml"'),
    onLibrary('data-preset="own" data-base="/"'),
  ];
  const dir = folderOf(t, {
    "mkdocs.yml": settings(`${(await site()).url}embed.js`, url),
    "docs/lib/base.yaml": library,
    "docs/presets/own.config.yaml": library,
    "docs/page.md": `# Page\n\n${examples.join("\n\n")}\n`,
  });
  const run = (command, ...args) => execFileSync(command, args, { cwd: dir, encoding: "utf8", stdio: "pipe" });
  const check = (path) => run(haplab, "docs", "check", path, "--presets", "docs/presets");
  assert.match(check("docs"), /3 found, 0 broken, 0 not run/);
  run(program("mkdocs"), "build", "--site-dir", served);
  assert.match(check(served), /3 found, 0 broken, 0 not run/);

  const page = await (await freshContext(t)).newPage();
  const downloads = [];
  page.on("request", (request) => request.method() === "GET" && downloads.push(request.url()));
  await page.goto(`${url}page/`);
  await (await runLive(page)).shows("output", /^```\n\n\*x\*\t<b>\n```\n$/);
  assert.ok(!downloads.some((address) => address.endsWith(".yaml")));
  for (const nth of [1, 2]) {
    const p = await runLive(page, nth);
    await p.shows("output", /^# mine/);
    assert.equal(await p.text("config"), "templateSnippets: {a: {template: mine}}");
    assert.equal(await p.scope.getByRole("tab").count(), 2);
  }
});

// Drives the standalone page as a user does.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { eventually, freshContext, site } from "./harness.js";
import { warmTab } from "./warm-tab.js";

/**
 * Opens the page with nothing stored, and waits for its first live render.
 * `example` names one of the gallery. `doc` is opened as saved work: {config, resources, ...}. `path` follows the
 * site's address. `before` is given the context before the page loads. Other options go to the context.
 * Without those two, the page opens in the warm tab.
 */
export async function openPlayground(t, { example, doc, path, before, wait = true, ...options } = {}) {
  const { url } = await site();
  const draft = { name: "haplab.draft.given", value: JSON.stringify({ format: 1, title: "Given", doc }) };
  const localStorage = doc ? [draft] : [];
  const address = path ?? (example ? `?example=${example}` : "");
  const page = !before && Object.keys(options).length === 0 && (await warmTab(t, url, localStorage));
  if (page) return visit(page, address, wait);
  const origins = doc ? [{ origin: new URL(url).origin, localStorage }] : [];
  const context = await freshContext(t, { storageState: { cookies: [], origins }, ...options });
  await before?.(context);
  return openTab(context, address, wait);
}

/** Opens another tab in a profile. */
export async function openTab(context, path = "", wait = true) {
  return visit(await context.newPage(), path, wait);
}

async function visit(page, path, wait) {
  await page.goto((await site()).url + path);
  const playground = new Playground(page);
  if (wait) await playground.settled();
  return playground;
}

export class Playground {
  /** `scope` is the page, or a locator for one workbench among several. */
  constructor(page, scope = page) {
    this.page = page;
    this.scope = scope;
  }

  part(testId) {
    return this.scope.getByTestId(testId);
  }

  /** Waits until the engine has answered and has nothing more to do. After an edit, wait for its effect instead. */
  settled() {
    return this.part("status")
      .and(this.scope.locator('[data-run="idle"]'))
      .filter({ hasText: /Rendered|Could not render/ })
      .waitFor();
  }

  /** Waits until a part's text matches, and gives that text. */
  shows(testId, pattern) {
    return eventually(async () => {
      const text = await this.part(testId).textContent();
      assert.match(text, pattern);
      return text;
    });
  }

  lacks(testId, pattern) {
    return eventually(async () => assert.doesNotMatch(await this.part(testId).textContent(), pattern));
  }

  /** The line of the output that holds a text. */
  outputLine(text) {
    return this.part("output").locator(".line", { hasText: text }).first();
  }

  /** The text of the line that holds an editor's cursor. */
  cursorLine(editor) {
    return this.part(editor).locator(".cm-activeLine").textContent();
  }

  /** Opens an output tab, or brings an editor to the front by its file name. */
  openTab(name) {
    return this.scope.getByRole("tab", { name: new RegExp(`^${name}`) }).click();
  }

  press(name) {
    return this.scope.getByRole("button", { name, exact: true }).first().click();
  }

  async #selectAll(editor) {
    await this.part(editor).focus();
    await this.page.keyboard.press("ControlOrMeta+a");
  }

  /** Replaces an editor's whole text, as a paste does. */
  async setText(editor, text) {
    await this.#selectAll(editor);
    await this.part(editor).evaluate((element, pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", pasted);
      element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    }, text);
  }

  /** An editor's whole text, read by copying it, since only the lines in view are in the page. */
  async text(editor) {
    await this.#selectAll(editor);
    return this.part(editor).evaluate((element) => {
      const clipboardData = new DataTransfer();
      element.dispatchEvent(new ClipboardEvent("copy", { clipboardData, bubbles: true, cancelable: true }));
      return clipboardData.getData("text/plain");
    });
  }

  /** Selects the first occurrence of a text, with the editor's own search. */
  async select(editor, text) {
    const { keyboard } = this.page;
    await this.part(editor).focus();
    await keyboard.press("ControlOrMeta+Home");
    await keyboard.press("ControlOrMeta+f");
    await keyboard.insertText(text);
    await keyboard.press("End");
    await keyboard.press("Enter");
    await keyboard.press("Escape");
  }

  /** Types over the first occurrence of a text, key by key. */
  async retype(editor, old, typed) {
    await this.select(editor, old);
    await this.page.keyboard.type(typed);
  }

  /** Fails on any serious or critical finding of axe-core in the page as it stands. */
  async assertAccessible() {
    await this.page.evaluate(readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8"));
    const { violations } = await this.page.evaluate(() => axe.run({ preload: false }));
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    const found = serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
    assert.deepEqual(found, []);
  }
}

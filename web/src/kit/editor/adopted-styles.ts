import { StyleModule } from "style-mod";

// CodeMirror writes its rules into a <style> element, which the Content-Security-Policy forbids, unless its root has
// no head, like a shadow root. Then it uses a constructed style sheet. So the document is shown to it without its head.
const headless = {
  ownerDocument: document,
  get adoptedStyleSheets() {
    return document.adoptedStyleSheets;
  },
  set adoptedStyleSheets(sheets) {
    document.adoptedStyleSheets = sheets;
  },
} as ShadowRoot;

const mount = StyleModule.mount;
StyleModule.mount = (root, modules, options) => mount(root === document ? headless : root, modules, options);

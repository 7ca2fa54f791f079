import { yamlLanguage } from "@codemirror/lang-yaml";
import { getIndentUnit, indentService, syntaxHighlighting } from "@codemirror/language";
import { type Extension, RangeSetBuilder } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import { parseMixed } from "@lezer/common";
import { tagHighlighter, tags } from "@lezer/highlight";
import { yamlLine } from "../../base/highlight/outputs";
import { templateLanguage } from "../../base/highlight/template";

export type Syntax = "config" | "template" | "yaml";

const colours = syntaxHighlighting(
  tagHighlighter([
    { tag: tags.keyword, class: "tok-keyword" },
    { tag: tags.definition(tags.propertyName), class: "tok-key" },
    { tag: [tags.string, tags.attributeValue], class: "tok-string" },
    { tag: tags.number, class: "tok-number" },
    { tag: tags.comment, class: "tok-comment" },
    { tag: [tags.function(tags.variableName), tags.labelName], class: "tok-function" },
    { tag: tags.typeName, class: "tok-type" },
    { tag: tags.variableName, class: "tok-variable" },
    { tag: tags.processingInstruction, class: "tok-tag" },
    { tag: tags.heading, class: "tok-section" },
    { tag: [tags.punctuation, tags.meta, tags.special(tags.string)], class: "tok-punctuation" },
  ]),
);

/** YAML in which a scalar is read as a template when its key says that it is one, or when it holds a tag. */
const configLanguage = yamlLanguage.configure({
  wrap: parseMixed((ref, input) => {
    const block = ref.name === "BlockLiteralContent";
    if (!block && ref.name !== "QuotedLiteral" && ref.name !== "Literal") return null;
    const parent = block ? ref.node.parent?.parent : ref.node.parent;
    if (parent?.name === "Key") return null;
    const key = parent?.getChild("Key");
    const named = key && /^(?:template|source|bindingsTemplate)$/.test(input.read(key.from, key.to));
    const isTemplate = (block && named) || /\{[{%#]/.test(input.read(ref.from, ref.to));
    return isTemplate && ref.to > ref.from ? { parser: templateLanguage.parser } : null;
  }),
});

const longestHighlightedLine = 2000;

/** Colours only the lines in view, each by itself. */
const visibleYaml = EditorView.decorations.of((view) => {
  const marks = new RangeSetBuilder<Decoration>();
  for (let at = view.viewport.from; at <= view.viewport.to; ) {
    const line = view.state.doc.lineAt(at);
    for (const { from, to, kind } of line.length > longestHighlightedLine ? [] : yamlLine(line.text)) {
      marks.add(line.from + from, line.from + to, Decoration.mark({ class: `tok-${kind}` }));
    }
    at = line.to + 1;
  }
  return marks.finish();
});

/** A key whose value is on the next lines. The group is what stands before it. */
const openKey = /^([ -]*)[^\s#-].*:(?: +[|>][-+\d]*)? *$/;

/** The grammar knows of a key's value only once it has begun, so it cannot indent the first line of it. */
const indentAfterKey = indentService.of((context, position) => {
  const line = context.state.doc.lineAt(position);
  if (context.simulatedBreak !== position || line.length > longestHighlightedLine) return undefined;
  const before = openKey.exec(line.text.slice(0, position - line.from))?.[1];
  return before === undefined ? undefined : before.length + getIndentUnit(context.state);
});

const parsed: Record<Syntax, Extension> = {
  config: [configLanguage, colours, indentAfterKey],
  template: [templateLanguage, colours],
  yaml: [yamlLanguage, colours, indentAfterKey],
};

const unparsedYaml = [visibleYaml, indentAfterKey];

/** Past this many characters, keeping a syntax tree would take time from typing. */
const largestParsedText = 1_000_000;

/** The same arguments give the same value, so a caller can tell when nothing has changed. */
export function languageFor(syntax: Syntax, length: number): Extension {
  return length > largestParsedText && syntax !== "template" ? unparsedYaml : parsed[syntax];
}

import { SaxesParser } from "saxes";
import type { Parts } from "../harness.ts";
import { type Layout, lineStart, regions, type Span } from "./regions.ts";

type Element = Span & { name: string; text: string; children: Element[]; isEmpty: boolean };

/** `id` is the text of the child that tells an element from others of its name. */
type IsPinned = (element: { name: string; parent: string; id: string }) => boolean;

export const xml = (isPinned: IsPinned): Parts["splice"] =>
  regions((text) => {
    const root = rootOf(text);
    const layout: Layout = { text, regions: [], homes: new Map() };
    function visit(element: Element, parent: string, home: string): void {
      const { name, start, end, children } = element;
      const label = children.find((child) => child.name === "artifactId" || child.name === "id");
      const id = element === root ? "" : (label?.text.trim() ?? "");
      if (isPinned({ name, parent, id })) {
        layout.regions.push({ start, end, home, name: `${name} ${id}`, value: meaning(element) });
        return;
      }
      const own = `${home}/${name} ${id}`;
      const open = `<${name}>${label ? text.slice(label.start, label.end) : ""}`;
      const at = lineStart(text, text.lastIndexOf("<", end - 1));
      if (!element.isEmpty) layout.homes.set(own, { at, frame: { parent: home, open, close: `</${name}>` } });
      for (const child of children) visit(child, name, own);
    }
    if (root) visit(root, "", "");
    return root && layout;
  });

const meaning = ({ name, text, children }: Element): string =>
  `<${name}>${text.trim()}${children.map(meaning).join("")}</>`;

function rootOf(text: string): Element | undefined {
  const top: Element = { name: "", text: "", children: [], start: 0, end: 0, isEmpty: false };
  const open = [top];
  const parser = new SaxesParser();
  let isSound = true;
  const addText = (more: string): void => {
    (open.at(-1) ?? top).text += more;
  };
  // Maven knows HTML's entities, which XML does not.
  parser.on("error", ({ message }) => {
    isSound &&= /undefined entity|XML declaration must/.test(message);
  });
  parser.on("text", addText);
  parser.on("cdata", addText);
  parser.on("opentag", ({ name, attributes, isSelfClosing }) => {
    const start = text.lastIndexOf("<", parser.position - 1);
    const said = Object.entries(attributes).join(" ");
    const element = { name, text: said, children: [], start, end: start, isEmpty: isSelfClosing };
    open.at(-1)?.children.push(element);
    open.push(element);
  });
  parser.on("closetag", () => {
    (open.pop() ?? top).end = parser.position;
  });
  parser.write(text).close();
  return isSound ? top.children[0] : undefined;
}

// Small helpers for the stage's own elements.

/** Appends a new element to `parent`. */
export function add<Tag extends keyof HTMLElementTagNameMap>(parent: Element, tag: Tag, className: string) {
  return parent.appendChild(Object.assign(document.createElement(tag), { className }));
}

/** An element that the markup is known to have. */
export const find = (parent: ParentNode, selector: string) => parent.querySelector(selector) as HTMLElement;

/** The shadow root that an element is in. */
export const treeOf = (element: Element) => element.getRootNode() as ShadowRoot;

/** Styles the tree that an element is in. Unlike a `<style>`, this needs no leave from a Content-Security-Policy. */
export function adopt(element: Element, sheet: CSSStyleSheet): void {
  const tree = treeOf(element);
  if (!tree.adoptedStyleSheets.includes(sheet)) tree.adoptedStyleSheets = [...tree.adoptedStyleSheets, sheet];
}

export function styleSheet(css: string): CSSStyleSheet {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  return sheet;
}

/** An error or one of the engine's messages, as a sentence. */
export function sentence(problem: unknown): string {
  const text = problem instanceof Error ? problem.message : String(problem);
  // A file's name keeps its case.
  return text.replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase()).replace(/(?<![.!?])$/, ".");
}

// Translates the markup of a dialog or a bar, in place.

/** The attributes that people read or hear. */
export const SPOKEN = ["aria-label", "title", "placeholder", "alt"];

export function translateMarkup(node: Node, say: (english: string) => string): void {
  if (node instanceof Text) {
    // The spaces around it part it from its neighbours.
    node.data = node.data.replace(/\S(.*\S)?/s, (text) => say(text.replace(/\s+/g, " ")));
    return;
  }
  if (node instanceof Element) {
    for (const attribute of node.attributes)
      if (SPOKEN.includes(attribute.name)) attribute.value = say(attribute.value);
  }
  const { childNodes } = node instanceof HTMLTemplateElement ? node.content : node;
  for (const child of childNodes) translateMarkup(child, say);
}

// Puts English into the player's language, at the moment that it is shown. docs/languages.md describes the tables.
//
// Messages, errors and stored records are English until then. Each element has a language of its own, which any node in
// its tree leads to.

export interface Words {
  /** The tag of the language that they are in. */
  lang: string;
  /** What the table says of itself. */
  note: string;
  /** Each English text that the engine draws, followed by its translation. */
  game: string[];
  say(english: string): string;
  translate(parent: Element): void;
}

/** The tree holds them, and no module, because a poster may go on to load another release's scripts. */
export type WordedTree = Node & { words?: Words };

/** There are none for plain English. */
export const wordsOf = (node: Node) => (node.getRootNode() as WordedTree).words;

export const say = (node: Node, english: string) => wordsOf(node)?.say(english) ?? english;

/** Sets the text of an element that is in the page. */
export function write(element: Element, english: string): void {
  element.textContent = say(element, english);
}

/** Translates the texts, labels and templates of markup that has just been put in the page. */
export const translate = (parent: Element) => wordsOf(parent)?.translate(parent);

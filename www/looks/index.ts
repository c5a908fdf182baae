// The engine's menu of looks, as cards with a picture of each. The keys and gamepads work the menu itself.

import type { Context } from "../shared/context";
import { add, adopt, styleSheet } from "../shared/dom";
import { click } from "../shared/presses";
import { say } from "../shared/words";
import styles from "./looks.css";

export function attachLooks(context: Context): void {
  const { root, game } = context;
  adopt(root, styleSheet(styles));
  const panel = add(root, "div", "looks");
  const [heading, list, hint] = [
    add(panel, "p", "heading"),
    add(panel, "div", "cards"),
    add(panel, "p", "hint"),
  ];
  panel.hidden = true;
  // The narrator reads the menu out.
  panel.ariaHidden = "true";
  const pictures: HTMLCanvasElement[] = [];
  let isDrawing = false;

  function addCard(place: number): Element {
    const card = add(list, "div", "card");
    card.dataset.impossible = say(root, "THIS BROWSER CANNOT RUN IT");
    pictures.push(add(card, "canvas", "undrawn"));
    for (const part of ["name", "about"]) add(card, "span", part);
    card.onpointermove = () => {
      game.pointAtLook(place);
      context.wake();
    };
    card.onclick = () => {
      if (game.isChoosingLook() && !click.isStray) game.tapRow(place, true, click.isRepeat);
      context.wake();
    };
    return card;
  }

  async function drawPictures(): Promise<void> {
    isDrawing = true;
    // Offline, the words will do.
    const module = await context.options.engine.withDeferred(import("./pictures")).catch(console.warn);
    await module?.drawPictures(context, pictures);
    isDrawing = false;
  }

  // The game keeps the focus.
  panel.onmousedown = (event) => {
    event.preventDefault();
    root.focus({ preventScroll: true });
  };

  context.afterDraw.push(() => {
    const menu = game.isChoosingLook() ? game.menuRows() : undefined;
    const wasOpen = !panel.hidden;
    if (wasOpen === !menu) panel.hidden = !menu;
    if (!menu) return;
    const lines = menu.hint.split("\n");
    [heading.textContent, hint.textContent] = [menu.heading, lines.slice(menu.rows.length).join("\n")];
    for (const [place, { label }] of menu.rows.entries()) {
      const card = list.children[place] ?? addCard(place);
      const [, name, about] = card.children as unknown as [Element, Element, Element];
      [name.textContent, about.textContent] = [label, lines[place]?.slice(`${label}: `.length) ?? ""];
    }
    for (const [place, card] of [...list.children].entries()) {
      card.classList.toggle("chosen", place === menu.chosen);
      card.toggleAttribute("hidden", place >= menu.rows.length);
    }
    if (!wasOpen && !isDrawing) void drawPictures();
  });
}

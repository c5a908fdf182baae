// The engine's menus as rows that fit a thumb. In the picture, a phone would show them 16 to 20 pixels high.

import type { Context } from "../shared/context";
import { add, adopt, styleSheet } from "../shared/dom";
import { click } from "../shared/presses";
import { say } from "../shared/words";
import styles from "./touch-menu.css";

export function attachTouchMenu(context: Context): void {
  const { root, game } = context;
  adopt(root, styleSheet(styles));
  const panel = add(root, "div", "thumb-menu");
  const [heading, picture, table, list, hint] = [
    add(panel, "p", "heading"),
    add(panel, "canvas", "picture"),
    add(panel, "table", "figures"),
    add(panel, "div", "rows"),
    add(panel, "p", "hint"),
  ];
  panel.hidden = true;
  // The narrator reads the menu out, and the keys work it.
  panel.ariaHidden = "true";
  let isTouched = false;
  /** A row that destroys, and waits for a second tap. */
  let tapped: string | undefined;
  let shown = { screen: -1, chosen: -1 };

  /** Rows are kept from one menu to the next, so that a double tap has one target. */
  function rowAt(place: number): Element {
    const row = list.children[place] ?? add(list, "div", "row");
    if (!row.firstChild) for (const part of ["less", "label", "value", "more"]) add(row, "span", part);
    return row;
  }

  function show(): void {
    const menu = isTouched ? game.menuRows() : undefined;
    if (panel.hidden !== !menu) panel.hidden = !menu;
    if (menu?.rows[menu.chosen]?.label !== tapped) tapped = undefined;
    if (!menu) return;
    [heading.textContent, hint.textContent] = [menu.heading, menu.hint];
    panel.classList.toggle("card", menu.picture !== undefined);
    if (menu.picture) paint(menu.picture);
    table.replaceChildren();
    for (const cells of menu.table) {
      const row = add(table, "tr", "");
      for (const cell of cells) add(row, "td", "").textContent = cell;
    }
    while (list.children.length > menu.rows.length) list.lastChild?.remove();
    for (const [place, { label, value, help, adjustable, destroys }] of menu.rows.entries()) {
      const row = rowAt(place);
      const isChosen = place === menu.chosen;
      const [, labelBox, valueBox] = row.children as unknown as [Element, Element, Element];
      labelBox.textContent = label;
      valueBox.textContent = destroys && label === tapped ? say(root, "TAP TO CONFIRM") : (value ?? "");
      // A finger cannot highlight an option without changing it, so every row shows its help.
      row.setAttribute("data-help", help);
      row.classList.toggle("chosen", isChosen);
      row.classList.toggle("adjustable", adjustable);
    }
    const screen = game.screenNumber();
    if (screen !== shown.screen || menu.chosen !== shown.chosen) reveal(rowAt(menu.chosen) as HTMLElement);
    shown = { screen, chosen: menu.chosen };
  }

  function paint({ width, pixels }: { width: number; pixels: number[] }): void {
    const image = new ImageData(new Uint8ClampedArray(Uint32Array.from(pixels).buffer), width);
    [picture.width, picture.height] = [width, image.height];
    picture.getContext("2d")?.putImageData(image, 0, 0);
  }

  /** Unlike `scrollIntoView`, this never scrolls the page around an embed. */
  function reveal({ offsetTop, offsetHeight }: HTMLElement): void {
    const least = offsetTop + offsetHeight - list.clientHeight;
    list.scrollTop = Math.min(Math.max(list.scrollTop, least), offsetTop);
  }

  function noteDevice(device: string | undefined): void {
    isTouched = device === "touch";
    game.showMenusInRows(isTouched);
  }

  // The game keeps the focus.
  panel.onmousedown = (event) => event.preventDefault();
  panel.onclick = ({ target }) => {
    const part = target as Element;
    const place = [...list.children].findIndex((row) => row.contains(part));
    root.focus({ preventScroll: true });
    if (place >= 0 && !click.isStray) {
      tapped = game.menuRows()?.rows[place]?.label;
      game.tapRow(place, !part.matches(".less"), click.isRepeat);
    }
    context.used("touch");
  };

  noteDevice(root.dataset.device);
  context.onDevice.push(noteDevice);
  context.afterDraw.push(show);
}

import type { Chosen } from "../shared/chosen-files";

export type Dropped = Chosen[];

/** Calls `onDrop` for game data and recordings dropped on `target` that nothing inside it took, and marks it while they hover. */
export function acceptDrops(target: HTMLElement, onDrop: (dropped: Dropped) => void): void {
  const files = ({ dataTransfer }: DragEvent) =>
    dataTransfer?.types.includes("Files") ? dataTransfer : null;
  const mark = (hovering: boolean) => target.toggleAttribute("data-dropping", hovering);
  target.addEventListener("dragover", (event) => {
    if (mark(files(event) !== null)) event.preventDefault();
  });
  target.addEventListener("dragleave", () => mark(false));
  target.addEventListener("drop", () => mark(false), { capture: true });
  target.addEventListener("drop", (event) => {
    const dropped = files(event);
    if (!dropped || event.defaultPrevented) return;
    event.preventDefault();
    // The browser empties the list when this event ends.
    onDrop([...dropped.items].map((item) => item.webkitGetAsEntry() ?? item.getAsFile()));
  });
}

// How the link's fields and buttons take input. None is in a form, which a sandboxed frame may not submit.

/** The game behind must not take typing or clicking as its own. */
export function keepEventsFromGame(element: HTMLElement): void {
  for (const type of ["keydown", "pointerdown", "pointermove", "mousedown", "click", "contextmenu"]) {
    element.addEventListener(type, (event) => event.stopPropagation());
  }
}

/** Calls `act` for each press of Enter in a field. */
export function onEnter(field: HTMLInputElement, act: () => void): void {
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    // Or the same press would act on whatever `act` gives the focus to.
    event.preventDefault();
    if (!event.repeat) act();
  });
}

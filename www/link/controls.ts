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

/** Copies a field's text. False if the browser does not allow it; the text is then left selected. */
export async function copyText(field: HTMLInputElement): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    field.focus();
    field.select();
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- A frame or a plain-HTTP page has no other way.
    return document.execCommand("copy");
  }
}

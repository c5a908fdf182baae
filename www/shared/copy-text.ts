/** Copies a field's text. False if the browser does not allow it; the text is then left selected. */
export async function copyText(field: HTMLInputElement | HTMLTextAreaElement): Promise<boolean> {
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

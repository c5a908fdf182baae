/** Has the browser save a file. Text has no type of its own: as text/plain, some browsers would add ".txt". */
export function download(name: string, contents: string | Blob): void {
  const file =
    contents instanceof Blob ? contents : new Blob([contents], { type: "application/octet-stream" });
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

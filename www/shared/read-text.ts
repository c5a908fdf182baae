/** UTF-8, or UTF-16 with its mark, which `Blob.text` does not heed. */
export function readText(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new Error("The file could not be read.", { cause: reader.error }));
    reader.readAsText(blob, "utf-8");
  });
}

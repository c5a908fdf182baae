/** Throws unless the game's `part`, such as its data, can be downloaded from this address. */
export function webAddress(address: string, part: "data" | "files"): URL {
  try {
    const url = new URL(address, document.baseURI);
    if (url.protocol === "https:" || url.protocol === "http:") return url;
  } catch {
    // It is no address at all, and gets the same message.
  }
  throw new Error(`The game's ${part} cannot come from ${address}: that is not an http or https address.`);
}

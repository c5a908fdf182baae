/** Fetches a file, or fails with a message that says which one and why. */
export async function fetchFile(address: string, signal: AbortSignal | null = null): Promise<Response> {
  const url = new URL(address, document.baseURI);
  const response = await fetch(url, { signal }).catch((cause: unknown) => {
    signal?.throwIfAborted();
    // Browsers do not tell a script which of the two it was.
    const reason =
      url.origin === window.origin
        ? "Check the connection."
        : "Either the connection failed, or its host does not send Access-Control-Allow-Origin (CORS).";
    throw new Error(`Could not download ${url.href}. ${reason}`, { cause });
  });
  if (!response.ok) throw new Error(`Could not download ${url.href}. Its host answered ${response.status}.`);
  return response;
}

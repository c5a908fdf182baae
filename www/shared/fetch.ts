// Downloads one file. No host can make it wait for ever or take more than it has room for.

/** How long a host may send nothing before it is given up. */
const PATIENCE_SECONDS = 15;

export interface FetchOptions {
  signal?: AbortSignal;
  cache?: RequestCache;
  /** The most megabytes that the file may have. */
  largestMegabytes?: number;
  patienceSeconds?: number;
  /** Called whenever more of the file has arrived, with its size so far. */
  onProgress?: (size?: number) => void;
  /** Called before the body is read. */
  onResponse?: (response: Response) => void;
}

/** The host answered, but not with the file. */
class WrongAnswer extends Error {}

async function readBody(
  response: Response,
  largestMegabytes: number,
  onProgress: (size: number) => void,
): Promise<Blob> {
  if (!response.ok) throw new WrongAnswer(`Its host answered ${response.status}.`);
  const chunks = [];
  const reader = response.body?.getReader();
  let size = 0;
  for (let chunk; (chunk = (await reader?.read())?.value);) {
    size += chunk.length;
    if (size > largestMegabytes * 1e6) throw new WrongAnswer(`It is over ${largestMegabytes} MB.`);
    chunks.push(chunk);
    onProgress(size);
  }
  return new Blob(chunks);
}

/** Fails with a message for the visitor, which says which file and why. */
export async function fetchFile(address: string, options: FetchOptions = {}): Promise<Blob> {
  const { signal, cache, largestMegabytes = Infinity, patienceSeconds = PATIENCE_SECONDS } = options;
  const url = new URL(address, document.baseURI);
  const request = new AbortController();
  const giveUp = () => request.abort();
  let timer: number | undefined;
  function waitForMore(size?: number): void {
    clearTimeout(timer);
    timer = setTimeout(giveUp, 1000 * patienceSeconds);
    options.onProgress?.(size);
  }

  signal?.throwIfAborted();
  signal?.addEventListener("abort", giveUp, { signal: request.signal });
  try {
    waitForMore();
    const response = await fetch(url, { signal: request.signal, cache });
    options.onResponse?.(response);
    return await readBody(response, largestMegabytes, waitForMore);
  } catch (cause) {
    signal?.throwIfAborted();
    let reason = "Check the connection, or try again later.";
    if (cause instanceof WrongAnswer) reason = cause.message;
    else if (request.signal.aborted) reason = "Its host has stopped answering.";
    // Browsers do not tell a script whether it was this or the connection.
    else if (url.origin !== window.origin)
      console.warn(`Gloom: if ${url.href} can be reached, it needs Access-Control-Allow-Origin (CORS).`);
    throw new Error(`Could not download ${url.href}. ${reason}`, { cause });
  } finally {
    clearTimeout(timer);
    giveUp();
  }
}

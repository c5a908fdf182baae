// The `signal` attribute: which PeerJS server a link may use.

const DEFAULT_KEY = "peerjs";

/**
 * Reads "none", or an address such as `wss://host/path?key=KEY`, and gives that of the server's socket.
 *
 * A stranger's link can set this, so it chooses nothing of the request but the server, its folder and its key.
 */
export function signalServer(setting: string | undefined, pageProtocol: string): URL | undefined {
  if (!setting || setting.toLowerCase() === "none") return undefined;
  const given = parse(setting.replace(/^http/i, "ws"));
  const protocols = pageProtocol === "https:" ? ["wss:"] : ["wss:", "ws:"];
  if (!given || !protocols.includes(given.protocol) || given.username || given.password) {
    throw new Error(
      `This page's "signal" setting is "${setting.slice(0, 80)}", where it takes wss://HOST/PATH or none.`,
    );
  }
  const socket = new URL(given.origin);
  socket.pathname = given.pathname.replace(/\/?$/, "/peerjs");
  socket.searchParams.set("key", given.searchParams.get("key") ?? DEFAULT_KEY);
  return socket;
}

function parse(address: string): URL | undefined {
  try {
    return new URL(address);
  } catch {
    return undefined;
  }
}

// The `ice` attribute: which STUN and TURN servers a link may use.

const DEFAULT = "stun:stun.l.google.com:19302";
const SERVER = /^(stuns?|turns?):(?:([^@]*):([^:@]*)@)?([^@/]+)$/i;

/** Reads "none", or addresses such as `stun:host:port` and `turn:user:password@host:port`. */
export function iceServers(setting = DEFAULT): RTCIceServer[] {
  const entries = setting.split(/[\s,]+/).filter((entry) => entry && entry.toLowerCase() !== "none");
  return entries.map((entry) => {
    const [, scheme, user, password, host] = SERVER.exec(entry) ?? [];
    if (!scheme || !host || /^turn/i.test(scheme) !== (user !== undefined)) {
      throw new Error(
        `This page's "ice" setting has "${entry.slice(0, 80)}", where it takes ` +
          "stun:HOST:PORT, turn:USER:PASSWORD@HOST:PORT or none.",
      );
    }
    const urls = `${scheme.toLowerCase()}:${host}`;
    if (user === undefined || password === undefined) return { urls };
    return { urls, username: decodeURIComponent(user), credential: decodeURIComponent(password) };
  });
}

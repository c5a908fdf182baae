// The WebRTC connection and its two data channels.

/** How long to wait for the STUN and TURN servers. */
const GATHERING_MS = 5000;
const KNOCK_MS = 3000;
/** A peer that has left this much unread is gone, or is up to no good. */
const LARGEST_BACKLOG = 1 << 20;

export interface LineListener {
  opened(): void;
  received(reliable: boolean, bytes: Uint8Array): void;
  /** Not called after `close`. */
  lost(): void;
}

export class Line {
  readonly #connection: RTCPeerConnection;
  readonly #control: RTCDataChannel;
  readonly #inputs: RTCDataChannel;
  readonly #listener: LineListener;
  readonly #closed = new AbortController();
  #isOpen = false;
  #knocking = 0;

  constructor(iceServers: RTCIceServer[], listener: LineListener) {
    if (!("RTCPeerConnection" in window)) {
      throw new Error("A remote link needs WebRTC, which this browser lacks or has switched off.");
    }
    const { signal } = this.#closed;
    const connection = (this.#connection = new RTCPeerConnection({ iceServers }));
    this.#listener = listener;
    this.#control = this.#channel({ id: 0 });
    this.#inputs = this.#channel({ id: 1, ordered: false, maxRetransmits: 0 });
    this.#control.onopen = () => {
      this.#isOpen = true;
      clearInterval(this.#knocking);
      listener.opened();
    };
    connection.ondatachannel = () => this.#lose();
    connection.onconnectionstatechange = () => {
      if (this.#isOpen && connection.connectionState === "failed") this.#lose();
    };
    // Closing tells the other side at once, where a vanished page would leave it waiting.
    window.addEventListener("pagehide", () => this.#lose(), { signal });
  }

  /** This side's description, with its candidates: an answer to `offer`, or else an offer. */
  async describe(offer?: string): Promise<string> {
    const connection = this.#connection;
    if (offer) await connection.setRemoteDescription({ type: "offer", sdp: offer });
    await new Promise((resolve, reject) => {
      connection.onicecandidate = ({ candidate }) => candidate ?? resolve(null);
      setTimeout(resolve, GATHERING_MS);
      connection.setLocalDescription().catch(reject);
    });
    return connection.localDescription?.sdp ?? "";
  }

  accept(answer: string): Promise<void> {
    return this.#connection.setRemoteDescription({ type: "answer", sdp: answer });
  }

  /**
   * Tries the other side's addresses until the line opens.
   *
   * A browser gives up on an address within seconds, but a reply may be pasted minutes later, and a router
   * lets the host in only while the guest is trying too. So the addresses are given to it over and over.
   */
  knock(candidates: string[]): void {
    const knock = (): void => {
      for (const candidate of candidates) {
        // An address that this browser cannot use is one fewer to try.
        this.#connection.addIceCandidate({ candidate, sdpMid: "0" }).catch(() => undefined);
      }
    };
    const begin = (): void => {
      clearInterval(this.#knocking);
      if (this.#isOpen || this.#closed.signal.aborted) return;
      this.#knocking = setInterval(knock, KNOCK_MS);
      knock();
    };
    // In a hidden page, a timer that has run for long slows to once a minute. A new one does not.
    this.#connection.oniceconnectionstatechange = begin;
    begin();
  }

  send(reliable: boolean, bytes: Uint8Array<ArrayBuffer>): void {
    const channel = reliable ? this.#control : this.#inputs;
    if (channel.bufferedAmount > LARGEST_BACKLOG) queueMicrotask(() => this.#lose());
    else if (channel.readyState === "open") channel.send(bytes);
  }

  /** Lets what has been sent arrive first, since it may be the reason. */
  close(): void {
    this.#closed.abort();
    clearInterval(this.#knocking);
    this.#control.onopen = null;
    this.#control.close();
    setTimeout(() => this.#connection.close(), this.#isOpen ? 2000 : 0);
  }

  #channel(options: RTCDataChannelInit): RTCDataChannel {
    const { signal } = this.#closed;
    const channel = this.#connection.createDataChannel("gloom", { negotiated: true, ...options });
    channel.binaryType = "arraybuffer";
    const receive = ({ data }: MessageEvent): void => {
      const bytes = data instanceof ArrayBuffer ? new Uint8Array(data) : new Uint8Array();
      this.#listener.received(channel === this.#control, bytes);
    };
    channel.addEventListener("message", receive, { signal });
    channel.addEventListener("close", () => this.#lose(), { signal });
    return channel;
  }

  #lose(): void {
    if (this.#closed.signal.aborted) return;
    this.close();
    this.#connection.close();
    this.#listener.lost();
  }
}

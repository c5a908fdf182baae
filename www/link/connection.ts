// The WebRTC connection and its two data channels.

/** How long to wait for the STUN and TURN servers. */
const GATHERING_MS = 5000;
const RETRY_MS = 3000;
/** A peer that has left this much unread is gone, or is up to no good. */
const LARGEST_BACKLOG = 1 << 20;

export interface ConnectionListener {
  opened(): void;
  received(reliable: boolean, bytes: Uint8Array): void;
  /** Not called after `close`. */
  lost(): void;
}

export class Connection {
  readonly #peer: RTCPeerConnection;
  readonly #control: RTCDataChannel;
  readonly #inputs: RTCDataChannel;
  readonly #listener: ConnectionListener;
  readonly #closed = new AbortController();
  #isOpen = false;
  #retryTimer = 0;

  constructor(iceServers: RTCIceServer[], listener: ConnectionListener) {
    if (!("RTCPeerConnection" in window)) {
      throw new Error("A remote link needs WebRTC, which this browser lacks or has switched off.");
    }
    const { signal } = this.#closed;
    const peer = (this.#peer = new RTCPeerConnection({ iceServers }));
    this.#listener = listener;
    this.#control = this.#channel({ id: 0 });
    this.#inputs = this.#channel({ id: 1, ordered: false, maxRetransmits: 0 });
    this.#control.onopen = () => {
      this.#isOpen = true;
      clearInterval(this.#retryTimer);
      listener.opened();
    };
    peer.ondatachannel = () => this.#lose();
    peer.onconnectionstatechange = () => {
      if (this.#isOpen && peer.connectionState === "failed") this.#lose();
    };
    // Closing tells the other side at once, where a vanished page would leave it waiting.
    window.addEventListener("pagehide", () => this.#lose(), { signal });
  }

  /** This side's description, with its candidates: an answer to `offer`, or else an offer. */
  async describe(offer?: string): Promise<string> {
    const peer = this.#peer;
    if (offer) await peer.setRemoteDescription({ type: "offer", sdp: offer });
    await new Promise((resolve, reject) => {
      peer.onicecandidate = ({ candidate }) => candidate ?? resolve(null);
      setTimeout(resolve, GATHERING_MS);
      peer.setLocalDescription().catch(reject);
    });
    return peer.localDescription?.sdp ?? "";
  }

  accept(answer: string): Promise<void> {
    return this.#peer.setRemoteDescription({ type: "answer", sdp: answer });
  }

  /**
   * Tries the other side's addresses until the connection opens.
   *
   * A browser gives up on an address within seconds, but a reply may be pasted minutes later, and a router
   * lets the host in only while the guest is trying too. So the addresses are given to it over and over.
   */
  keepTrying(candidates: string[]): void {
    const addCandidates = (): void => {
      for (const candidate of candidates) {
        // An address that this browser cannot use is one fewer to try.
        this.#peer.addIceCandidate({ candidate, sdpMid: "0" }).catch(() => undefined);
      }
    };
    const begin = (): void => {
      clearInterval(this.#retryTimer);
      if (this.#isOpen || this.#closed.signal.aborted) return;
      this.#retryTimer = setInterval(addCandidates, RETRY_MS);
      addCandidates();
    };
    // In a hidden page, a timer that has run for long slows to once a minute. A new one does not.
    this.#peer.oniceconnectionstatechange = begin;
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
    clearInterval(this.#retryTimer);
    this.#control.onopen = null;
    this.#control.close();
    setTimeout(() => this.#peer.close(), this.#isOpen ? 2000 : 0);
  }

  #channel(options: RTCDataChannelInit): RTCDataChannel {
    const { signal } = this.#closed;
    const channel = this.#peer.createDataChannel("gloom", { negotiated: true, ...options });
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
    this.#peer.close();
    this.#listener.lost();
  }
}

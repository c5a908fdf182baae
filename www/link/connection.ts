// The WebRTC connection and its two data channels.

/** How long to wait for the STUN and TURN servers. */
const GATHERING_MS = 5000;
const RETRY_MS = 3000;
/** A peer that has left this much unread is gone, or is up to no good. */
const LARGEST_BACKLOG = 1 << 20;

export interface ConnectionListener {
  opened?(): void;
  received?(reliable: boolean, bytes: Uint8Array): void;
  /** The other side has stopped answering, or has begun again. */
  changed?(isDown: boolean): void;
  /** It is gone for good, because the network failed or else because a side ended it. Not called after `close`. */
  lost?(hasFailed: boolean): void;
}

export class Connection {
  /** Whoever has the connection now. */
  listener: ConnectionListener = {};
  readonly #peer: RTCPeerConnection;
  readonly #control: RTCDataChannel;
  readonly #inputs: RTCDataChannel;
  readonly #closed = new AbortController();
  #hasOpened = false;
  #isDown = false;
  #theirCandidates: string[] = [];
  #retryTimer = 0;
  #failures = 0;

  constructor(iceServers: RTCIceServer[]) {
    if (!("RTCPeerConnection" in window)) {
      throw new Error("A remote link needs WebRTC, which this browser lacks or has switched off.");
    }
    const { signal } = this.#closed;
    const peer = (this.#peer = new RTCPeerConnection({ iceServers }));
    this.#control = this.#channel({ id: 0 });
    this.#inputs = this.#channel({ id: 1, ordered: false, maxRetransmits: 0 });
    this.#control.onopen = () => {
      this.#hasOpened = true;
      this.#retry();
      this.listener.opened?.();
    };
    peer.ondatachannel = () => this.#lose(false);
    peer.addEventListener("connectionstatechange", () => this.#noteState(), { signal });
    // Closing tells the other side at once, where a vanished page would leave it waiting.
    window.addEventListener("pagehide", () => this.#lose(false), { signal });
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
   * Tries the other side's addresses until the connection opens, and again whenever it is down.
   *
   * A browser gives up on an address within seconds, but a reply may be pasted minutes later, and a router
   * lets the host in only while the guest is trying too. So the addresses are given to it over and over.
   */
  keepTrying(candidates: string[]): void {
    this.#theirCandidates = candidates;
    this.#retry();
  }

  send(reliable: boolean, bytes: Uint8Array<ArrayBuffer>): void {
    const channel = reliable ? this.#control : this.#inputs;
    if (channel.bufferedAmount > LARGEST_BACKLOG) queueMicrotask(() => this.#lose(false));
    else if (channel.readyState === "open") channel.send(bytes);
  }

  /** Lets what has been sent arrive first, since it may be the reason. */
  close(): void {
    this.#closed.abort();
    clearInterval(this.#retryTimer);
    this.#control.onopen = null;
    this.#control.close();
    setTimeout(() => this.#peer.close(), this.#hasOpened ? 2000 : 0);
  }

  #channel(options: RTCDataChannelInit): RTCDataChannel {
    const { signal } = this.#closed;
    const channel = this.#peer.createDataChannel("gloom", { negotiated: true, ...options });
    channel.binaryType = "arraybuffer";
    const receive = ({ data }: MessageEvent): void => {
      const bytes = data instanceof ArrayBuffer ? new Uint8Array(data) : new Uint8Array();
      this.listener.received?.(channel === this.#control, bytes);
    };
    channel.addEventListener("message", receive, { signal });
    // Firefox closes the channels of a connection that has failed. Chromium keeps them, and can still recover.
    const isBroken = () => this.#isDown || this.#peer.connectionState === "failed";
    channel.addEventListener("close", () => this.#lose(isBroken()), { signal });
    return channel;
  }

  #noteState(): void {
    const wasDown = this.#isDown;
    this.#isDown = this.#hasOpened && this.#peer.connectionState !== "connected";
    this.#retry();
    if (this.#isDown !== wasDown) this.listener.changed?.(this.#isDown);
  }

  /** In a hidden page, a timer that has run for long slows to once a minute. So each change of state starts a new one. */
  #retry(): void {
    clearInterval(this.#retryTimer);
    if ((this.#hasOpened && !this.#isDown) || this.#closed.signal.aborted) return;
    const addCandidates = (): void => {
      if (this.#peer.connectionState === "failed") this.#failures++;
      for (const line of this.#theirCandidates) {
        // Chromium ignores an address that it has given up on, unless it comes with a new foundation.
        const candidate = line.replace(" ", `x${this.#failures} `);
        // An address that this browser cannot use is one fewer to try.
        this.#peer.addIceCandidate({ candidate, sdpMid: "0" }).catch(() => undefined);
      }
    };
    this.#retryTimer = setInterval(addCandidates, RETRY_MS);
    addCandidates();
  }

  #lose(hasFailed: boolean): void {
    if (this.#closed.signal.aborted) return;
    this.close();
    this.#peer.close();
    this.listener.lost?.(hasFailed);
  }
}

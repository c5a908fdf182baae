// One side's place at a PeerJS server. It repeats its latest note to the other side, so none can be missed.

import { Seal, type Side } from "./seal";

const BEAT_MS = 3000;
/** The other side answers, or else the server says that it is absent. If neither does, the socket may be dead. */
const MOST_SILENT_BEATS = 5;
const LONGEST_MESSAGE = 2048;
/** An honest side and server send about three. */
const MOST_MESSAGES_A_BEAT = 50;

export interface MailboxListener {
  received(note: string): void;
  /** The other side is not at the server, or is silent. */
  absent(): void;
  /** The server cannot be reached, or refuses this side. It is tried again. */
  unreachable(): void;
}

interface ServerMessage {
  type?: unknown;
  payload?: { sdp?: { sdp?: unknown } };
}

export class Mailbox {
  readonly #server: URL;
  readonly #seal: Promise<Seal>;
  readonly #side: Side;
  readonly #listener: MailboxListener;
  /** With this, the server gives this side its name back while it still holds a dead socket. */
  readonly #token = crypto.randomUUID();
  #note = "";
  #socket: WebSocket | undefined;
  /** Defined while the mailbox is open. */
  #timer: number | undefined;
  #silentBeats = 0;
  #messagesThisBeat = 0;

  constructor(server: URL, secret: string, side: Side, listener: MailboxListener) {
    this.#server = server;
    this.#seal = Seal.of(secret);
    this.#side = side;
    this.#listener = listener;
  }

  open(): void {
    if (this.#timer !== undefined) return;
    this.#timer = setInterval(() => this.#beat(), BEAT_MS);
    void this.#connect();
  }

  close(): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
    this.#disconnect();
  }

  post(note: string): void {
    this.#note = note;
    void this.#sendNote();
  }

  #beat(): void {
    this.#messagesThisBeat = 0;
    if (this.#socket && ++this.#silentBeats > MOST_SILENT_BEATS) {
      // A page that is suspended keeps its place at the server for a while, and says nothing.
      if (this.#socket.readyState === WebSocket.OPEN) this.#listener.absent();
      else this.#listener.unreachable();
      this.#disconnect();
    }
    if (!this.#socket) void this.#connect();
    this.#send({ type: "HEARTBEAT" });
    void this.#sendNote();
  }

  async #connect(): Promise<void> {
    const address = new URL(this.#server);
    address.searchParams.set("id", (await this.#seal).name(this.#side));
    address.searchParams.set("token", this.#token);
    if (this.#timer === undefined || this.#socket) return;
    this.#silentBeats = 0;
    try {
      this.#socket = new WebSocket(address);
    } catch {
      // Some browsers throw for an address that a policy forbids.
      this.#fail();
      return;
    }
    this.#socket.onopen = () => void this.#sendNote();
    this.#socket.onmessage = ({ data }) => void this.#receive(data);
    this.#socket.onclose = this.#socket.onerror = () => this.#fail();
  }

  #disconnect(): void {
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null, onerror: null }).close();
    this.#socket = undefined;
  }

  #fail(): void {
    this.#disconnect();
    this.#listener.unreachable();
  }

  #send(message: object): void {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  /** The note goes where a PeerJS client puts its session description. */
  async #sendNote(): Promise<void> {
    const seal = await this.#seal;
    const type = this.#side === "host" ? "offer" : "answer";
    const sdp = { type, sdp: await seal.close(this.#side, this.#note) };
    const payload = { type: "data", connectionId: "dc_gloom", serialization: "raw", sdp };
    this.#send({ type: type.toUpperCase(), dst: seal.name(this.#otherSide), payload });
  }

  /** The server closes the socket after an `ERROR` or `ID-TAKEN`, and its words are not shown. */
  async #receive(data: unknown): Promise<void> {
    const isFlood = ++this.#messagesThisBeat > MOST_MESSAGES_A_BEAT;
    if (isFlood || typeof data !== "string" || data.length > LONGEST_MESSAGE) {
      this.#fail();
      return;
    }
    this.#silentBeats = 0;
    const message = parse(data);
    const sealed = message?.payload?.sdp?.sdp;
    if (message?.type === "EXPIRE") this.#listener.absent();
    if (typeof sealed !== "string") return;
    const note = await (await this.#seal).open(this.#otherSide, sealed);
    if (note !== undefined && this.#timer !== undefined) this.#listener.received(note);
  }

  get #otherSide(): Side {
    return this.#side === "host" ? "guest" : "host";
  }
}

function parse(text: string): ServerMessage | null {
  try {
    return JSON.parse(text) as ServerMessage | null;
  } catch {
    return null;
  }
}

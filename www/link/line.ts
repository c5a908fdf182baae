// A link's connection once it has opened. When that drops, this waits for it or for a replacement, and loses no message.
//
// The first message on a replacement, in each direction, is how many reliable messages its sender has had. The
// other side then sends the rest again. The host speaks first, so both always change to the same connection.

import type { Connection } from "./connection";
import type { Call, Dialler } from "./dialler";
import { Rendezvous } from "./rendezvous";

/** With no signalling server only the old addresses can be tried, and there is less to hope for. */
const PATIENCE_MS = { withServer: 90_000, without: 40_000 };
/** Far more than can be on their way when a connection drops, since the game stops within half a second. */
const MESSAGES_KEPT = 300;

export interface LineListener {
  received(reliable: boolean, bytes: Uint8Array): void;
  changed(isDown: boolean): void;
  /** Not called after `close`. */
  lost(): void;
}

export class Line {
  readonly #listener: LineListener;
  readonly #rendezvous: Rendezvous | undefined;
  #connection: Connection;
  /** Those that were or may yet be in use. To close one too soon would tell the other side that this one has left. */
  #spares: Connection[] = [];
  #awaitsCount = false;
  #isDown = false;
  #patience = 0;
  #receivedCount = 0;
  #sentCount = 0;
  /** The last reliable messages that were sent. */
  #sent: Uint8Array<ArrayBuffer>[] = [];

  constructor(dialler: Dialler, { connection, ours, theirs }: Call, listener: LineListener) {
    this.#listener = listener;
    this.#connection = connection;
    this.#listen();
    // With the reply in it, the secret is not known to whoever else has seen the invitation.
    const secret = [ours.text(), theirs?.text()].sort().join(" ");
    const opened = (call: Call) =>
      dialler.isHost ? this.#changeTo(call.connection) : this.#awaitHost(call.connection);
    this.#rendezvous = dialler.server && new Rendezvous(dialler, dialler.server, secret, { opened });
  }

  get isDown(): boolean {
    return this.#isDown;
  }

  send(reliable: boolean, bytes: Uint8Array<ArrayBuffer>): void {
    if (reliable) {
      this.#sentCount++;
      if (this.#sent.push(bytes) > MESSAGES_KEPT) this.#sent.shift();
    }
    // Each packet of inputs replaces those before it, so none is left to queue up.
    if (!this.#awaitsCount && (reliable || !this.#isDown)) this.#connection.send(reliable, bytes);
  }

  close(): void {
    clearTimeout(this.#patience);
    this.#rendezvous?.close();
    this.#connection.close();
    this.#closeSpares();
  }

  #listen(): void {
    this.#connection.listener = {
      received: (reliable, bytes) => this.#receive(reliable, bytes),
      changed: (isDown) => this.#setDown(isDown || this.#awaitsCount),
      lost: (hasFailed) => {
        if (this.#rendezvous && (hasFailed || this.#awaitsCount)) this.#setDown(true);
        else this.#giveUp();
      },
    };
  }

  #receive(reliable: boolean, bytes: Uint8Array): void {
    if (reliable && this.#awaitsCount) {
      this.#resume(bytes);
      return;
    }
    if (reliable) this.#receivedCount++;
    this.#listener.received(reliable, bytes);
  }

  #setDown(isDown: boolean): void {
    if (isDown) this.#rendezvous?.seek();
    else this.#rendezvous?.rest();
    if (isDown === this.#isDown) return;
    this.#isDown = isDown;
    clearTimeout(this.#patience);
    const patience = this.#rendezvous ? PATIENCE_MS.withServer : PATIENCE_MS.without;
    if (isDown) this.#patience = setTimeout(() => this.#giveUp(), patience);
    this.#listener.changed(isDown);
  }

  #awaitHost(connection: Connection): void {
    this.#spares.push(connection);
    connection.listener = {
      received: (reliable, bytes) => {
        if (!reliable) return;
        this.#spares = this.#spares.filter((spare) => spare !== connection);
        this.#changeTo(connection);
        this.#resume(bytes);
      },
    };
  }

  #changeTo(connection: Connection): void {
    this.#connection.listener = {};
    this.#spares.push(this.#connection);
    this.#connection = connection;
    this.#awaitsCount = true;
    this.#listen();
    const count = new Uint8Array(4);
    new DataView(count.buffer).setUint32(0, this.#receivedCount);
    connection.send(true, count);
  }

  #resume(count: Uint8Array): void {
    const arrived = count.length === 4 ? new DataView(count.buffer, count.byteOffset).getUint32(0) : Infinity;
    const missed = this.#sentCount - arrived;
    if (missed < 0 || missed > this.#sent.length) {
      this.#giveUp();
      return;
    }
    this.#awaitsCount = false;
    this.#closeSpares();
    for (const bytes of this.#sent.slice(this.#sent.length - missed)) this.#connection.send(true, bytes);
    this.#setDown(false);
  }

  #closeSpares(): void {
    for (const spare of this.#spares.splice(0)) spare.close();
  }

  #giveUp(): void {
    this.close();
    this.#listener.lost();
  }
}

// Makes a connection through a signalling server, for two sides that share a secret.
//
// Whenever the host wants one and hears from the guest, it begins a round with a new invitation, and the guest
// replies. So the addresses are always fresh. A note is a round's number, a space and that side's code.

import { acceptReply, type Call, type Dialler } from "./dialler";
import { Mailbox, type MailboxListener } from "./mailbox";

/** How long the host gives each of a run of rounds. The last is repeated. */
const ROUND_MS = [12_000, 24_000, 48_000];
/** Longer than any round, so that neither side walks away from a connection that the other may yet take up. */
const LINGER_MS = 60_000;

export interface RendezvousListener extends Partial<Omit<MailboxListener, "received">> {
  /** Both sides have both codes. `failures` counts the rounds before this one that came to nothing. */
  trying?(call: Call, failures: number): void;
  /** The call is the listener's from now on. */
  opened(call: Call): void;
}

export class Rendezvous {
  readonly #dialler: Dialler;
  readonly #listener: RendezvousListener;
  readonly #mailbox: Mailbox;
  #isWanted = false;
  #round = 0;
  #roundsInRun = 0;
  /** When the host may give up on this round, by `performance.now()`. */
  #deadline = 0;
  #call: Call | undefined;
  /** Counts the calls that were given up, by which one still being dialled knows that it is not wanted. */
  #abandoned = 0;
  #lingering = 0;

  constructor(dialler: Dialler, server: URL, secret: string, listener: RendezvousListener) {
    this.#dialler = dialler;
    this.#listener = listener;
    this.#mailbox = new Mailbox(server, secret, dialler.isHost ? "host" : "guest", {
      received: (note) => void this.#receive(note),
      absent: () => listener.absent?.(),
      unreachable: () => listener.unreachable?.(),
    });
  }

  /** Tries until a connection opens, or it is told to rest. */
  seek(): void {
    clearTimeout(this.#lingering);
    this.#isWanted = true;
    this.#mailbox.open();
  }

  /** Lets a round that has begun finish, and then leaves the server. */
  rest(): void {
    this.#isWanted = false;
    this.#roundsInRun = 0;
    clearTimeout(this.#lingering);
    this.#lingering = setTimeout(() => this.close(), LINGER_MS);
  }

  close(): void {
    clearTimeout(this.#lingering);
    this.#mailbox.close();
    this.#abandon();
  }

  #abandon(): void {
    this.#call?.connection.close();
    this.#call = undefined;
    this.#abandoned++;
  }

  async #receive(note: string): Promise<void> {
    const [, round = "0", code = ""] = /^(\d{1,9}) (.*)$/.exec(note) ?? [];
    try {
      if (this.#dialler.isHost) await this.#hearGuest(Number(round), code);
      else if (Number(round) > this.#round) await this.#begin(Number(round), code);
    } catch (error) {
      // This side may be offline for the moment. The host begins another round when this one's time is up.
      console.warn(error);
    }
  }

  async #hearGuest(round: number, code: string): Promise<void> {
    const call = this.#call;
    if (call && !call.theirs && round === this.#round) {
      const reply = call.ours.readReply(code);
      this.#setDeadline();
      await acceptReply(call, reply);
      if (call === this.#call) this.#listener.trying?.(call, this.#roundsInRun - 1);
    } else if (this.#isWanted && performance.now() >= this.#deadline) {
      await this.#begin(this.#round + 1);
    }
  }

  async #begin(round: number, invitation?: string): Promise<void> {
    this.#abandon();
    const abandoned = this.#abandoned;
    this.#round = round;
    this.#roundsInRun++;
    this.#setDeadline();
    const { LinkCode } = this.#dialler.module;
    const call = await this.#dialler.dial(
      invitation === undefined ? undefined : LinkCode.readInvitation(invitation),
    );
    if (abandoned !== this.#abandoned) {
      call.connection.close();
      return;
    }
    this.#call = call;
    call.connection.listener = {
      opened: () => {
        this.#call = undefined;
        this.#deadline = 0;
        this.rest();
        this.#listener.opened(call);
      },
    };
    this.#mailbox.post(`${round} ${call.ours.text()}`);
    if (call.theirs) this.#listener.trying?.(call, this.#roundsInRun - 1);
  }

  #setDeadline(): void {
    this.#deadline = performance.now() + Math.max(...ROUND_MS.slice(0, Math.max(this.#roundsInRun, 1)));
  }
}

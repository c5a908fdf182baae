// Takes a link from its first code to an open connection: by pasted codes, or by a signalling server if that is sooner.

import type { LinkCode } from "#wasm/gloom-link";
import type { StageOptions } from "../shared/context";
import { hasMoved, isPublic } from "./candidates";
import { acceptReply, type Call, type Dialler } from "./dialler";
import { invitationLink } from "./invitation";
import * as messages from "./messages";
import type { Panel } from "./panel";
import { Rendezvous } from "./rendezvous";
import { type Suspicion, watchStaleness } from "./staleness";

const STILL_TRYING_MS = 10_000;
const HOST_PATIENCE_MS = 40_000;
/** After this, a host's invitation is renewed, and a guest gives up. */
const CODE_LIFE_MS = 30 * 60_000;
/** A code that was renewed may have been sent already, so the last few all stand. */
const CODES_KEPT = 3;
/** Rounds at the signalling server that may fail before the players are told why. */
const QUIET_FAILURES = 2;

export interface IntroductionListener {
  /** The call is the listener's from now on. */
  opened(call: Call): void;
  failed(problem: string): void;
}

const explainFailure = ({ ours, theirs }: Call) =>
  messages.explainFailure(ours.candidates(), theirs?.candidates() ?? []);

export class Introduction {
  readonly #dialler: Dialler;
  readonly #options: StageOptions;
  readonly #panel: Panel;
  /** The one that a guest is answering. */
  readonly #invitation: LinkCode | undefined;
  readonly #listener: IntroductionListener;
  readonly #timers: number[] = [];
  /** Aborted once no more codes are to be made or shown. */
  readonly #settled = new AbortController();
  /** Those whose codes the player has been given, newest first. */
  #calls: Call[] = [];
  #rendezvous: Rendezvous | undefined;
  #isShowingCode = false;

  constructor(
    dialler: Dialler,
    options: StageOptions,
    panel: Panel,
    invitation: LinkCode | undefined,
    listener: IntroductionListener,
  ) {
    this.#dialler = dialler;
    this.#options = options;
    this.#panel = panel;
    this.#invitation = invitation;
    this.#listener = listener;
  }

  /** Makes the first code. It throws if the browser cannot. */
  async begin(): Promise<void> {
    const { server, isHost } = this.#dialler;
    const call = await this.#dialler.dial(this.#invitation);
    if (!this.#keep(call)) return;
    if (!isHost) this.#after(CODE_LIFE_MS, () => this.#listener.failed(messages.EXPIRED));
    this.#panel.server = server?.host;
    if (server && !isHost) this.#panel.status = messages.lookingThrough(server.host);
    else this.#showCode(call, isPublic(call.ours.candidates()) ? messages.WAITING : messages.ONLY_NEARBY);

    if (server) this.#meet(server, call);
    else
      watchStaleness(
        (suspicion) => this.#renew(suspicion),
        isHost ? CODE_LIFE_MS : Infinity,
        this.#settled.signal,
      );
  }

  /** Takes what the host has pasted. A reply that cannot be used leaves the invitation standing. */
  async takeReply(text: string): Promise<void> {
    if (this.#calls.some(({ theirs }) => theirs)) return;
    try {
      const [call, reply] = this.#readReply(text);
      await acceptReply(call, reply);
      if (this.#settled.signal.aborted) return;
      this.#settle(call);
      this.#panel.setView("busy", { status: messages.CONNECTING });
      this.#after(STILL_TRYING_MS, () => (this.#panel.status = messages.STILL_TRYING));
      this.#after(HOST_PATIENCE_MS, () => this.#listener.failed(explainFailure(call)));
    } catch (error) {
      this.#panel.problem = (error as Error).message;
    }
  }

  close(): void {
    this.#settle();
    this.#timers.forEach(clearTimeout);
  }

  /** Gives up every way to connect but one. */
  #settle(chosen?: Call): void {
    this.#settled.abort();
    this.#rendezvous?.close();
    for (const call of this.#calls) if (call !== chosen) call.connection.close();
    this.#calls = chosen ? [chosen] : [];
  }

  #open(call: Call): void {
    this.#calls = this.#calls.filter((other) => other !== call);
    this.close();
    this.#listener.opened(call);
  }

  /** Lets a new call stand, unless it has come too late. */
  #keep(call: Call): boolean {
    if (this.#settled.signal.aborted) {
      call.connection.close();
      return false;
    }
    call.connection.listener = {
      opened: () => this.#open(call),
      lost: (hasFailed) => {
        this.#calls = this.#calls.filter((other) => other !== call);
        // Firefox gives up for good on a side that has no address which it can use.
        const hasOtherWay = this.#calls.length > 0 || (this.#rendezvous && !this.#settled.signal.aborted);
        if (!hasFailed) this.#listener.failed(messages.LOST);
        else if (!hasOtherWay) this.#listener.failed(explainFailure(call));
      },
    };
    this.#calls.unshift(call);
    for (const { connection } of this.#calls.splice(CODES_KEPT)) connection.close();
    return true;
  }

  #showCode({ ours }: Call, status: string): void {
    const { isHost } = this.#dialler;
    const code = isHost ? invitationLink(this.#options, ours.text()) : ours.text();
    if (this.#isShowingCode) Object.assign(this.#panel, { code, status });
    else this.#panel.setView(isHost ? "invitation" : "reply", { code, status });
    this.#isShowingCode = true;
  }

  /** Finds which of the standing invitations a reply is for. */
  #readReply(text: string): [Call, LinkCode] {
    let problem: unknown;
    for (const call of this.#calls) {
      try {
        return [call, call.ours.readReply(text)];
      } catch (error) {
        problem ??= error;
      }
    }
    throw problem;
  }

  async #renew(suspicion: Suspicion): Promise<"renewed" | "kept" | "offline"> {
    const before = this.#calls[0]?.ours.candidates() ?? [];
    // Hidden local addresses differ from one code to the next, so they cannot be compared.
    if (suspicion === "doubtful" && !isPublic(before)) return "kept";
    const call = await this.#dialler.dial(this.#invitation).catch(() => undefined);
    const after = call?.ours.candidates() ?? [];
    const isOffline = !call || (isPublic(before) && !isPublic(after));
    if (isOffline || (suspicion === "doubtful" && !hasMoved(before, after))) {
      call?.connection.close();
      return isOffline ? "offline" : "kept";
    }
    if (this.#keep(call))
      this.#showCode(call, this.#dialler.isHost ? messages.NEW_INVITATION : messages.NEW_REPLY);
    return "renewed";
  }

  /** The invitation is the secret. The server brings fresh addresses, so the first code needs no renewing. */
  #meet(server: URL, first: Call): void {
    let news = "";
    // The server repeats itself, and the status line has other things to say too.
    const tell = (status: string, show = () => this.#showCode(first, status)): void => {
      if (status === news) return;
      news = status;
      this.#panel.server = status === messages.NO_SERVER ? undefined : server.host;
      show();
    };
    const { isHost } = this.#dialler;
    this.#rendezvous = new Rendezvous(this.#dialler, server, (this.#invitation ?? first.ours).text(), {
      unreachable: () => tell(messages.NO_SERVER),
      absent: () => {
        if (!isHost || news) tell(isHost ? messages.WAITING : messages.HOST_ABSENT);
      },
      trying: (call, failures) => {
        tell(messages.CONNECTING, () => (this.#panel.status = messages.CONNECTING));
        if (failures >= QUIET_FAILURES) this.#panel.problem = explainFailure(call);
      },
      opened: (call) => this.#open(call),
    });
    this.#rendezvous.seek();
  }

  #after(milliseconds: number, act: () => void): void {
    this.#timers.push(setTimeout(act, milliseconds));
  }
}

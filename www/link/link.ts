// Takes a link from the invitation to its end, and joins the connection, the session and the game.

import type { LinkCode, LinkSession, SessionEvent, Wait } from "#wasm/gloom-link";
import { type LinkModule, loadLinkModule } from "./link-module";
import type { Context } from "../shared/context";
import { Chat } from "./chat";
import { Connection } from "./connection";
import { iceServers } from "./ice";
import { invitationLink } from "./invitation";
import * as messages from "./messages";
import { OtherDialogs } from "./other-dialogs";
import { Overlay } from "./overlay";
import { Panel, type View } from "./panel";

const STILL_TRYING_MS = 10_000;
const HOST_PATIENCE_MS = 40_000;
const GUEST_PATIENCE_MS = 30 * 60_000;

/** One attempt at a link. It has a wasm instance of its own, so that a fault there ends only the link. */
interface Attempt {
  readonly module: LinkModule;
  readonly connection: Connection;
  readonly isHost: boolean;
  readonly timers: number[];
  invitation?: LinkCode;
  session?: LinkSession;
}

export class Link {
  readonly #context: Context;
  readonly #chat: Chat;
  readonly #panel: Panel;
  readonly #overlay: Overlay;
  readonly #otherDialogs: OtherDialogs;
  #attempt: Attempt | undefined;
  /** Counts hang-ups, by which work in progress knows that it is no longer wanted. */
  #hangUps = 0;
  #isPlaying = false;
  /** How to open the panel, while it is waiting for another dialog to close. */
  #panelDue: { unasked: boolean } | undefined;
  #wait: Wait | undefined;

  constructor(context: Context) {
    const { signal } = (this.#context = context);
    this.#chat = new Chat(
      (text) => this.#withSession((session) => session.say(text, performance.now())) ?? false,
      () => this.#isPlaying && context.root.focus({ preventScroll: true }),
    );
    this.#overlay = new Overlay(context, this.#chat);
    this.#panel = new Panel(context, this.#chat, {
      invite: () => void this.#makeCode(),
      join: (invitation) => void this.#makeCode(invitation),
      connect: (reply) => void this.#connect(reply),
      start: (plan) => this.#start(plan),
      hangUp: () => this.#hangUp(),
      resumed: () => advance(0),
    });
    this.#panel.setView("choose");
    const advance = (elapsed: number): void => {
      if (this.#attempt?.session) this.#withSession((session) => session.advance(elapsed));
    };
    this.#otherDialogs = new OtherDialogs(context, () => {
      advance(0);
      this.#openPanelIfDue();
    });
    context.beforeFrame.push(advance);
    // The loop may sleep after a frame in which the game left a level or a story.
    context.afterDraw.push(() => context.game.isIdle() && advance(0));
    document.addEventListener("visibilitychange", () => advance(0), { signal });
    signal.addEventListener("abort", () => this.#attempt?.connection.close());
  }

  open(invitation?: string): void {
    this.#panel.open();
    if (invitation !== undefined) void this.#makeCode(invitation);
  }

  /** Makes an invitation, or the reply to one. */
  async #makeCode(received?: string): Promise<void> {
    this.#hangUp();
    const { options, signal } = this.#context;
    const hangUps = this.#hangUps;
    const isWanted = () => hangUps === this.#hangUps && !signal.aborted;
    this.#panel.setView("busy", {
      status: received === undefined ? "Making an invitation…" : "Making a reply…",
    });
    try {
      const module = await loadLinkModule();
      if (!isWanted()) return;
      const theirs = received === undefined ? undefined : module.LinkCode.readInvitation(received);
      const connection = new Connection(iceServers(options.ice), {
        opened: () => this.#greet(attempt),
        received: (reliable, bytes) => {
          this.#withSession((session) => session.receive(reliable, bytes, performance.now()));
          if (reliable) this.#context.wake();
        },
        lost: () => this.#end(messages.LOST),
      });
      const attempt: Attempt = (this.#attempt = { module, connection, isHost: !theirs, timers: [] });
      const sdp = await connection.describe(theirs?.sdp());
      if (!isWanted()) return;
      const ours = theirs ? theirs.reply(sdp) : (attempt.invitation = module.LinkCode.invite(sdp));
      const status = messages.isPublic(ours.candidates()) ? "Waiting for your friend…" : messages.ONLY_NEARBY;
      if (!theirs) {
        this.#panel.setView("invitation", { status, code: invitationLink(options, ours.text()) });
        return;
      }
      this.#panel.setView("reply", { status, code: ours.text() });
      connection.keepTrying(theirs.candidates());
      attempt.timers.push(setTimeout(() => this.#end(messages.EXPIRED), GUEST_PATIENCE_MS));
    } catch (error) {
      if (isWanted()) this.#end((error as Error).message);
    }
  }

  /** A reply that cannot be used leaves the invitation standing. */
  async #connect(text: string): Promise<void> {
    const attempt = this.#attempt;
    if (!attempt?.invitation) return;
    try {
      const reply = attempt.invitation.readReply(text);
      await attempt.connection.accept(reply.sdp());
      if (attempt !== this.#attempt) return;
      const failure = messages.explainFailure(attempt.invitation.candidates(), reply.candidates());
      this.#panel.setView("busy", { status: "Connecting…" });
      attempt.connection.keepTrying(reply.candidates());
      attempt.timers.push(
        setTimeout(() => (this.#panel.status = messages.STILL_TRYING), STILL_TRYING_MS),
        setTimeout(() => this.#end(failure), HOST_PATIENCE_MS),
      );
    } catch (error) {
      this.#panel.problem = (error as Error).message;
    }
  }

  #greet(attempt: Attempt): void {
    const { game, options } = this.#context;
    attempt.session = new attempt.module.LinkSession(game, attempt.isHost);
    this.#chat.input.maxLength = attempt.module.LinkSession.chatLength();
    // The invitation is spent, so a reload should not answer it again.
    if (!options.embedded && options.invitation) history.replaceState(null, "", location.href.split("#")[0]);
    this.#withSession((session) => session.advance(0));
  }

  #start(plan: string): void {
    const refusal = this.#withSession((session) => {
      try {
        session.start(plan);
        return;
      } catch (error) {
        if (error instanceof WebAssembly.RuntimeError) throw error;
        return `That game cannot be started: ${(error as Error).message}.`;
      }
    });
    if (refusal) this.#panel.problem = refusal;
  }

  /** Does something to the session, and carries out what follows from it. */
  #withSession<T>(act: (session: LinkSession) => T): T | undefined {
    const attempt = this.#attempt;
    if (!attempt?.session) return undefined;
    const { session, connection } = attempt;
    try {
      session.setAttention(document.hidden, this.#otherDialogs.areOpen || this.#panel.isAsking);
      const result = act(session);
      session.flush(connection);
      this.#showWait(session.wait());
      for (let event; attempt === this.#attempt && (event = session.nextEvent());) {
        this.#handle(attempt, event);
      }
      return result;
    } catch (error) {
      console.error(error);
      this.#end(messages.FAULT);
      return undefined;
    }
  }

  #handle(attempt: Attempt, event: SessionEvent): void {
    switch (event.type) {
      case "greeted":
        attempt.timers.forEach(clearTimeout);
        this.#showLobby(attempt, "");
        break;
      case "started":
        this.#showGame();
        break;
      case "stopped":
        this.#showLobby(attempt, messages.explain(event));
        break;
      case "repaired":
        this.#context.notify(messages.REPAIRED);
        break;
      case "chat":
        this.#chat.add(event.theirs ? "Friend" : "You", event.text, event.theirs ? "theirs" : "ours");
        break;
      default:
        this.#end(messages.explain(event));
    }
  }

  #showLobby(attempt: Attempt, problem: string): void {
    this.#showPanel(attempt.isHost ? "host" : "guest", "Linked.", problem);
  }

  #showGame(): void {
    const isTyping = this.#chat.hasFocus && this.#chat.input.value !== "";
    this.#panelDue = undefined;
    this.#panel.close();
    this.#isPlaying = this.#overlay.shown = true;
    if (isTyping) this.#chat.input.focus();
    this.#context.wake();
  }

  #showWait(wait: Wait | undefined): void {
    if (wait === this.#wait) return;
    this.#wait = wait;
    this.#overlay.banner = wait && wait !== "busy" ? messages.WAITS[wait] : "";
    this.#overlay.reminder = wait === "busy" ? messages.WAITS[wait] : "";
  }

  #end(problem: string): void {
    this.#hangUp();
    this.#showPanel("choose", "", problem);
  }

  #hangUp(): void {
    this.#attempt?.timers.forEach(clearTimeout);
    this.#attempt?.connection.close();
    this.#attempt = undefined;
    this.#hangUps++;
    this.#context.game.linkEnd();
    this.#chat.clear();
    this.#showWait(undefined);
    this.#panel.setView("choose");
  }

  /** Brings the panel back, with the reason if a game was cut short. */
  #showPanel(view: View, status: string, reason: string): void {
    const problem = reason && this.#isPlaying ? `${reason} ${messages.KEPT}` : reason;
    this.#panel.setView(view, { status, problem });
    const hasQuit = this.#isPlaying && !reason;
    this.#panelDue = { unasked: !hasQuit };
    // Before the overlay goes, while the chat in it still has the focus.
    this.#openPanelIfDue();
    this.#isPlaying = this.#overlay.shown = false;
    this.#context.wake();
  }

  #openPanelIfDue(): void {
    if (!this.#panelDue || this.#otherDialogs.areOpen) return;
    this.#context.game.pause();
    this.#panel.open(this.#panelDue);
    this.#panelDue = undefined;
  }
}

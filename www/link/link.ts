// Takes a link from the invitation to its end, and joins the connection, the session and the game.

import type { LinkSession, SessionEvent, Wait } from "#wasm/gloom-link";
import { loadLinkModule } from "./link-module";
import type { Context } from "../shared/context";
import { Chat } from "./chat";
import { type Call, Dialler } from "./dialler";
import { Introduction } from "./introduction";
import { Line } from "./line";
import * as messages from "./messages";
import { OtherDialogs } from "./other-dialogs";
import { Overlay } from "./overlay";
import { Panel, type View } from "./panel";

/** How long a side that has connected may take to say who it is. */
const GREETING_MS = 2 * 60_000;

/** One attempt at a link. It has a wasm instance of its own, so that a fault there ends only the link. */
interface Attempt {
  readonly isHost: boolean;
  readonly introduction: Introduction;
  line?: Line;
  session?: LinkSession;
  /** The timer for `GREETING_MS`. */
  greeting?: number;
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
  #wait: Wait | "dropped" | undefined;

  constructor(context: Context) {
    const { signal } = (this.#context = context);
    this.#chat = new Chat(
      context.root,
      (text) => this.#withSession((session) => session.say(text, performance.now())) ?? false,
      () => this.#isPlaying && context.root.focus({ preventScroll: true }),
    );
    this.#overlay = new Overlay(context, this.#chat);
    this.#panel = new Panel(context, this.#chat, {
      invite: () => void this.#makeCode(),
      join: (invitation) => void this.#makeCode(invitation),
      connect: (reply) => void this.#attempt?.introduction.takeReply(reply),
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
    signal.addEventListener("abort", () => this.#closeConnections());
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
      const invitation = received === undefined ? undefined : module.LinkCode.readInvitation(received);
      const dialler = new Dialler(module, options, invitation === undefined);
      const introduction = new Introduction(dialler, options, this.#panel, invitation, {
        opened: (call) => this.#greet(attempt, dialler, call),
        failed: (problem) => this.#end(problem),
      });
      const attempt: Attempt = (this.#attempt = { isHost: dialler.isHost, introduction });
      await introduction.begin();
    } catch (error) {
      if (isWanted()) this.#end((error as Error).message);
    }
  }

  #greet(attempt: Attempt, dialler: Dialler, call: Call): void {
    const { game, options } = this.#context;
    const { LinkSession } = dialler.module;
    attempt.line = new Line(dialler, call, {
      received: (reliable, bytes) => {
        this.#withSession((session) => session.receive(reliable, bytes, performance.now()));
        if (reliable) this.#context.wake();
      },
      changed: (isDown) => {
        this.#panel.status = isDown ? messages.RECONNECTING : messages.LINKED;
        this.#withSession((session) => session.advance(0));
        this.#context.wake();
      },
      lost: () => this.#end(messages.LOST),
    });
    attempt.session = new LinkSession(game, attempt.isHost);
    this.#chat.input.maxLength = LinkSession.chatLength();
    attempt.greeting = setTimeout(() => this.#end(messages.LOST), GREETING_MS);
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
    if (!attempt?.session || !attempt.line) return undefined;
    const { session, line } = attempt;
    try {
      session.setAttention(document.hidden, this.#otherDialogs.areOpen || this.#panel.isAsking);
      const result = act(session);
      session.flush(line);
      const wait = session.wait();
      this.#showWait(line.isDown && wait !== "busy" ? "dropped" : wait);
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
        clearTimeout(attempt.greeting);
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
    const status = attempt.line?.isDown ? messages.RECONNECTING : messages.LINKED;
    this.#showPanel(attempt.isHost ? "host" : "guest", status, problem);
  }

  #showGame(): void {
    const isTyping = this.#chat.hasFocus && this.#chat.input.value !== "";
    this.#panelDue = undefined;
    this.#panel.close();
    this.#isPlaying = this.#overlay.shown = true;
    if (isTyping) this.#chat.input.focus();
    this.#context.wake();
  }

  #showWait(wait: Wait | "dropped" | undefined): void {
    if (wait === this.#wait) return;
    this.#wait = wait;
    this.#overlay.banner = wait && wait !== "busy" ? messages.WAITS[wait] : "";
    this.#overlay.reminder = wait === "busy" ? messages.WAITS[wait] : "";
  }

  #end(problem: string): void {
    this.#hangUp();
    this.#showPanel("choose", "", problem);
  }

  #closeConnections(): void {
    clearTimeout(this.#attempt?.greeting);
    this.#attempt?.introduction.close();
    this.#attempt?.line?.close();
  }

  #hangUp(): void {
    this.#closeConnections();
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

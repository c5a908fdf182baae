// Takes a link from the invitation to its end, and joins the line, the session and the game.

import type { LinkCode, LinkSession } from "#wasm/gloom-extras";
import { assetUrl } from "../assets";
import { type Extras, loadExtras } from "../engine";
import type { Context, StageOptions } from "../stage/context";
import { Chat } from "./chat";
import { iceServers } from "./ice";
import { Line } from "./line";
import { Overlay } from "./overlay";
import { Panel } from "./panel";
import * as words from "./words";

const STILL_TRYING_MS = 10_000;
const HOST_PATIENCE_MS = 40_000;
const GUEST_PATIENCE_MS = 30 * 60_000;
/** A peer that keeps hiding must not keep the disk busy. */
const SAVE_INTERVAL_MS = 10_000;

/** One attempt at a link. It has a wasm instance of its own, so that a fault there ends only the link. */
interface Call {
  readonly extras: Extras;
  readonly line: Line;
  readonly isHost: boolean;
  readonly timers: number[];
  invitation?: LinkCode;
  session?: LinkSession;
}

/** The address of a page that can take the invitation: this one, or the one beside an embed's script. */
function invitationLink({ embedded, source, ice }: StageOptions, code: string): string {
  const link = embedded
    ? new URL("../index.html", assetUrl("logo.svg"))
    : new URL(location.pathname, location.href);
  // A site's own data goes unnamed, which keeps the guest's saves with the rest of theirs.
  const data = embedded || source === "builtin" ? source : new URLSearchParams(location.search).get("data");
  if (data)
    link.searchParams.set(
      "data",
      embedded && data !== "builtin" ? new URL(data, document.baseURI).href : data,
    );
  if (ice) link.searchParams.set("ice", ice);
  link.hash = `link=${code}`;
  return link.href;
}

export class Link {
  readonly #context: Context;
  readonly #chat: Chat;
  readonly #panel: Panel;
  readonly #overlay: Overlay;
  #call: Call | undefined;
  /** Counts hang-ups, by which work in progress knows that it is no longer wanted. */
  #attempt = 0;
  #isPlaying = false;
  #wait: number | undefined;
  #saveName = "";
  #savedAt = -Infinity;

  constructor(context: Context) {
    const { signal } = (this.#context = context);
    this.#chat = new Chat(
      (text) => this.#drive((session) => session.say(text, performance.now())) ?? false,
      () => this.#isPlaying && context.root.focus({ preventScroll: true }),
    );
    this.#overlay = new Overlay(context, this.#chat);
    this.#panel = new Panel(context, this.#chat, {
      invite: () => void this.#dial(),
      join: (invitation) => void this.#dial(invitation),
      connect: (reply) => void this.#connect(reply),
      start: (plan) => this.#start(plan),
      hangUp: () => this.#hangUp(),
    });
    this.#panel.setView("choose");
    const advance = (elapsed: number): void => {
      if (this.#call?.session) this.#drive((session) => session.advance(elapsed, document.hidden));
    };
    context.beforeFrame.push(advance);
    // The loop may sleep after a frame in which the game left a level or a story.
    context.afterDraw.push(() => context.player.isIdle() && advance(0));
    document.addEventListener("visibilitychange", () => advance(0), { signal });
    signal.addEventListener("abort", () => this.#call?.line.close());
  }

  open(invitation?: string): void {
    this.#panel.open();
    if (invitation !== undefined) void this.#dial(invitation);
  }

  /** Makes an invitation, or the reply to one. */
  async #dial(received?: string): Promise<void> {
    this.#hangUp();
    const { options, signal } = this.#context;
    const attempt = this.#attempt;
    const isWanted = () => attempt === this.#attempt && !signal.aborted;
    this.#panel.setView("busy", received === undefined ? "Making an invitation…" : "Making a reply…");
    try {
      const extras = await loadExtras();
      if (!isWanted()) return;
      const theirs =
        received === undefined ? undefined : extras.LinkCode.readInvitation(unescapeCode(received));
      const line = new Line(iceServers(options.ice), {
        opened: () => this.#greet(call),
        received: (reliable, bytes) => {
          this.#drive((session) => session.receive(reliable, bytes, performance.now()));
          if (reliable) this.#context.wake();
        },
        lost: () => this.#end(words.LOST),
      });
      const call: Call = (this.#call = { extras, line, isHost: !theirs, timers: [] });
      const sdp = await line.describe(theirs?.sdp());
      if (!isWanted()) return;
      const ours = theirs ? theirs.reply(sdp) : (call.invitation = extras.LinkCode.invite(sdp));
      const status = words.isPublic(ours.candidates()) ? "Waiting for your friend…" : words.ONLY_NEARBY;
      if (!theirs) {
        this.#panel.setView("invitation", status, invitationLink(options, ours.text()));
        return;
      }
      this.#panel.setView("reply", status, ours.text());
      line.knock(theirs.candidates());
      call.timers.push(setTimeout(() => this.#end(words.EXPIRED), GUEST_PATIENCE_MS));
    } catch (error) {
      if (isWanted()) this.#end((error as Error).message);
    }
  }

  /** A reply that cannot be used leaves the invitation standing. */
  async #connect(text: string): Promise<void> {
    const call = this.#call;
    if (!call?.invitation) return;
    try {
      const reply = call.invitation.readReply(text);
      await call.line.accept(reply.sdp());
      if (call !== this.#call) return;
      const failure = words.explainFailure(call.invitation.candidates(), reply.candidates());
      this.#panel.setView("busy", "Connecting…");
      call.line.knock(reply.candidates());
      call.timers.push(
        setTimeout(() => (this.#panel.status = words.STILL_TRYING), STILL_TRYING_MS),
        setTimeout(() => this.#end(failure), HOST_PATIENCE_MS),
      );
    } catch (error) {
      this.#panel.problem = (error as Error).message;
    }
  }

  #greet(call: Call): void {
    const { player, options } = this.#context;
    call.session = new call.extras.LinkSession(player, call.isHost);
    this.#chat.input.maxLength = call.extras.LinkSession.chatLength();
    const time = new Date().toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    this.#saveName = `Remote link, ${time}`;
    // The invitation is spent, so a reload should not answer it again.
    if (!options.embedded && options.invitation) history.replaceState(null, "", location.href.split("#")[0]);
    this.#drive((session) => session.advance(0, document.hidden));
  }

  #start(plan: string): void {
    const refusal = this.#drive((session) => {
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
  #drive<T>(act: (session: LinkSession) => T): T | undefined {
    const call = this.#call;
    if (!call?.session) return undefined;
    const { session, line } = call;
    try {
      const result = act(session);
      session.flush(line);
      this.#showWait(session.wait());
      for (
        let event;
        call === this.#call && (event = session.nextEvent() as words.SessionEvent | undefined);
      ) {
        this.#handle(call, event);
      }
      return result;
    } catch (error) {
      console.error(error);
      this.#end(words.FAULT);
      return undefined;
    }
  }

  #handle(call: Call, event: words.SessionEvent): void {
    switch (event.type) {
      case "greeted":
        call.timers.forEach(clearTimeout);
        this.#showLobby(call, "");
        break;
      case "started":
        this.#panel.close();
        this.#isPlaying = this.#overlay.shown = true;
        this.#context.wake();
        break;
      case "stopped":
        this.#showLobby(call, words.explain(event));
        break;
      case "repaired":
        this.#context.notify(words.REPAIRED);
        break;
      case "chat":
        this.#chat.add(event.theirs ? "Friend" : "You", event.text, event.theirs ? "theirs" : "ours");
        break;
      default:
        this.#end(words.explain(event));
    }
  }

  #showLobby(call: Call, problem: string): void {
    this.#panel.setView(call.isHost ? "host" : "guest", "Linked.");
    this.#leaveGame(problem);
  }

  #showWait(wait: number | undefined): void {
    if (wait === this.#wait) return;
    this.#wait = wait;
    const { text = "", save = false } = words.WAITS[wait ?? -1] ?? {};
    this.#overlay.banner = text;
    if (save && performance.now() > this.#savedAt + SAVE_INTERVAL_MS) void this.#save();
  }

  #end(problem: string): void {
    this.#hangUp();
    this.#leaveGame(problem);
  }

  #hangUp(): void {
    this.#call?.timers.forEach(clearTimeout);
    this.#call?.line.close();
    this.#call = undefined;
    this.#attempt++;
    this.#context.player.linkEnd();
    this.#chat.clear();
    this.#panel.setView("choose");
  }

  /** Brings the panel back with the reason, and saves a game that was cut short. */
  #leaveGame(problem: string): void {
    const wasPlaying = this.#isPlaying;
    this.#isPlaying = this.#overlay.shown = false;
    this.#showWait(undefined);
    this.#panel.problem = problem;
    this.#panel.open();
    this.#context.wake();
    if (wasPlaying && problem) void this.#save().then((outcome) => this.#panel.addToProblem(outcome));
  }

  /** Returns what to tell the player about it. */
  async #save(): Promise<string> {
    const context = this.#context;
    if (context.player.save() === undefined) return "";
    this.#savedAt = performance.now();
    const lasts = await context.keepSave(this.#saveName);
    return `The game is saved as “${this.#saveName}”${lasts ? "" : ", until this page is closed"}.`;
  }
}

/** Mail and chat programs may escape a link's plus signs and slashes. */
function unescapeCode(text: string): string {
  return text.replace(/%2[bf]/gi, decodeURIComponent);
}

// A code in the panel, and the ways to send it: the clipboard, the system's share sheet and a QR code.

import { copyText } from "../shared/copy-text";
import { find } from "../shared/dom";
import { drawQrCode } from "./qr-code";

export class CodeField {
  readonly #field: HTMLInputElement;
  readonly #qr: HTMLCanvasElement | null;
  readonly #qrButton: HTMLElement | null;
  readonly #report: (status: string) => void;

  /** `kind` is what the code is shared as. */
  constructor(group: HTMLElement, kind: "url" | "text", report: (status: string) => void) {
    const field = (this.#field = find(group, "input") as HTMLInputElement);
    this.#report = report;
    field.onfocus = () => field.select();
    find(group, ".copy").onclick = () => void this.#copy();

    const share = find(group, ".share");
    // A frame that may not share still has the function.
    share.hidden = !("canShare" in navigator && navigator.canShare({ text: "Gloom" }));
    share.onclick = () => void this.#share({ [kind]: field.value });

    this.#qr = group.querySelector(".qr");
    this.#qrButton = group.querySelector(".show-qr");
    this.#qrButton?.addEventListener("click", () => {
      this.#showQr(this.#qr?.hidden === true);
      this.#qr?.scrollIntoView({ block: "nearest" });
    });
  }

  show(code: string): void {
    this.#field.value = code;
    this.#showQr(this.#qr?.hidden === false);
  }

  #showQr(isWanted: boolean): void {
    if (!this.#qr) return;
    const isShown = isWanted && drawQrCode(this.#qr, this.#field.value);
    if (isWanted && !isShown) this.#report("This link is too long for a QR code. Copy it instead.");
    this.#qr.hidden = !isShown;
    this.#qrButton?.setAttribute("aria-expanded", String(isShown));
  }

  async #copy(): Promise<void> {
    this.#report(
      (await copyText(this.#field))
        ? "Copied. Waiting for your friend…"
        : "This page may not use the clipboard. Copy the selected text yourself.",
    );
  }

  async #share(data: ShareData): Promise<void> {
    try {
      await navigator.share(data);
    } catch (error) {
      // The player has closed the sheet, or has pressed again while it is open.
      if (["AbortError", "InvalidStateError"].includes((error as Error).name)) return;
      this.#report("That could not be shared. Copy it instead.");
    }
  }
}

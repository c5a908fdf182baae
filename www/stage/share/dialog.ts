// The panel that copies a link to the run that is being played or watched.

import { clock } from "../../shared/clock";
import type { Context } from "../../shared/context";
import { copyText } from "../../shared/copy-text";
import { find, sentence, styleSheet } from "../../shared/dom";
import { download } from "../../shared/download";
import { packLink } from "../../shared/fragment";
import { addDialog, openDialog } from "../../shared/open-dialog";
import { pageAddress } from "../../shared/page-address";
import { RUN } from "../../shared/run-link";
import { say, write } from "../../shared/words";
import styles from "./dialog.css";
import markup from "./dialog.html";

const sheet = styleSheet(styles);

/** The shortest limit on a message among the common chat programs. */
const SAFE_LENGTH = 2000;

/** Resolves when the panel has closed. A replay waits behind it. */
export async function shareRun(context: Context): Promise<void> {
  const { game, root } = context;
  const [whole, level] = [game.sharedRun(false), game.sharedRun(true)];
  if (!whole || !level) throw new Error("Nothing has been played yet.");

  const dialog = addDialog(root, sheet, "share", markup);
  const input = (name: string) => find(dialog, `[name=${name}]`) as HTMLInputElement;
  const [field, onlyLevel, atMoment] = [input("link"), input("level"), input("moment")];
  const [status, file] = [find(dialog, "[role=status]"), find(dialog, ".file")];
  const chosen = () => (onlyLevel.checked ? level : whole);
  /** Changes take turns, so that the last one made is the one that is copied. */
  let work = Promise.resolve();

  async function makeLink(): Promise<void> {
    const { text, moment } = chosen();
    const number = atMoment.checked ? moment : 0;
    const link = await packLink(pageAddress(context.options), RUN, { contents: new Blob([text]), number });
    field.value = link ?? "";
    status.textContent = "";
    find(dialog, ".field").hidden = !link;
    find(dialog, ".warning").hidden = link !== undefined;
    find(dialog, ".long").hidden = field.value.length <= SAFE_LENGTH;
    find(dialog, "label:has([name=moment])").hidden = !link || moment === 0;
    write(find(dialog, "label span"), `Start at ${clock(moment)}`);
    file.classList.toggle("primary", !link);
  }

  async function copy(): Promise<void> {
    if (!field.value) return;
    const focused = dialog.querySelector<HTMLElement>(":focus");
    const isCopied = await copyText(field);
    write(status, isCopied ? "Link copied." : "The browser did not copy it. Copy the selected link.");
    if (isCopied) focused?.focus();
  }

  function attempt(...steps: (() => unknown)[]): void {
    for (const step of steps) work = work.then(step).then(() => undefined);
    work = work.catch((error: unknown) => write(status, sentence(error)));
  }

  find(dialog, "label:has([name=level])").hidden = whole.text === level.text;
  onlyLevel.onchange = atMoment.onchange = () => attempt(makeLink, copy);
  field.onfocus = () => field.select();
  find(dialog, ".copy").onclick = () => attempt(copy);
  find(dialog, ".close").onclick = () => dialog.close();
  file.onclick = () => {
    const { text } = chosen();
    download(`Gloom ${say(root, game.describeForeign(text)[0])}.replay`, text);
  };

  const wasRunning = context.phase === "watching" && !game.isPaused();
  if (wasRunning) game.holdReplay(true);
  try {
    await makeLink();
    if (context.signal.aborted) return;
    openDialog(dialog);
    find(dialog, ".primary:not([hidden] *)").focus();
    attempt(copy);
    await new Promise((resolve) => (dialog.onclose = resolve));
    root.focus({ preventScroll: true });
  } finally {
    dialog.remove();
    if (wasRunning) game.holdReplay(false);
  }
}

// The panel that shows the report, and copies it.

import type { Context } from "../../shared/context";
import { copyText } from "../../shared/copy-text";
import { find, styleSheet } from "../../shared/dom";
import { addDialog, openDialog } from "../../shared/open-dialog";
import { write } from "../../shared/words";
import styles from "./dialog.css";
import markup from "./dialog.html";
import { type Sources, writeReport } from "./report";

const sheet = styleSheet(styles);

/** Resolves when the panel has closed. */
export async function showDiagnostics(context: Context, sources: Sources): Promise<void> {
  const { root, signal } = context;
  const report = await writeReport(context, sources);
  if (signal.aborted) return;
  const dialog = addDialog(root, sheet, "diagnostics", markup);
  const [field, copy] = [find(dialog, "textarea") as HTMLTextAreaElement, find(dialog, ".copy")];
  field.value = report;
  copy.onclick = async () => {
    const isCopied = await copyText(field);
    write(
      find(dialog, "[role=status]"),
      isCopied ? "Copied." : "The browser did not copy it. Copy the selected text.",
    );
    if (isCopied) copy.focus();
  };
  find(dialog, ".close").onclick = () => dialog.close();
  openDialog(dialog);
  copy.focus();
  await new Promise((resolve) => (dialog.onclose = resolve));
  dialog.remove();
  root.focus({ preventScroll: true });
}

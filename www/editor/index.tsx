// editor.html's script.

import { render } from "preact";
import { sentence } from "../shared/dom";
import { workOffline } from "../shared/offline";
import { watchPresses } from "../shared/presses";
import { isLevelLink } from "../shared/run-link";
import { App } from "./app";
import { openAll } from "./panels/levels-dialog";
import { loadEditorModule, readSiteSettings } from "./work/art";
import { Editor } from "./work/editor";
import { openLink } from "./work/files";

const loading = document.getElementById("loading") as HTMLElement;

async function start(): Promise<void> {
  const editor = new Editor(...(await Promise.all([loadEditorModule(), readSiteSettings()])));
  await editor.library.open();
  const link = location.href;
  if (isLevelLink(link)) await editor.attempt(() => openLink(editor, link), "Could not open the link.");
  if (!editor.session.value) await editor.start();
  loading.remove();
  // A dialog must know which press opened it.
  watchPresses(new AbortController().signal);
  render(<App editor={editor} />, document.body);

  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (event.target instanceof HTMLInputElement && event.target.type === "file") return;
    event.preventDefault();
    void openAll(editor, [...(event.dataTransfer?.files ?? [])]);
  });
}

start()
  .catch((error: unknown) => (loading.textContent = `The editor cannot start. ${sentence(error)}`))
  .finally(workOffline);

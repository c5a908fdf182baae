// The level as a link, or as a file.

import { useEffect, useRef, useState } from "preact/hooks";
import { copyText } from "../../shared/copy-text";
import { sentence } from "../../shared/dom";
import type { Editor } from "../work/editor";
import { downloadDraft, downloadMap, linkTo } from "../work/files";
import type { Session } from "../work/session";
import { Dialog } from "./controls";
import { Notice } from "./notice";

export function ShareDialog({
  editor,
  session,
  onClose,
}: {
  editor: Editor;
  session: Session;
  onClose: () => void;
}) {
  const field = useRef<HTMLInputElement>(null);
  const [{ link, refusal }, setResult] = useState<{ link?: string; refusal?: string }>({});
  const [copied, setCopied] = useState("");
  useEffect(() => {
    linkTo(session, editor).then(
      (made) => setResult({ link: made }),
      (error: unknown) => setResult({ refusal: sentence(error) }),
    );
  }, []);
  const copy = async () =>
    setCopied(field.current && (await copyText(field.current)) ? "Copied." : "Copy the selected link.");
  return (
    <Dialog title={`Share “${session.level.value.name}”`} onClose={onClose}>
      <Notice editor={editor} />
      <div class="fields">
        {refusal && <p class="warning">{refusal}</p>}
        {link && (
          <>
            <p>
              Whoever opens this link plays your level at once. It holds the level itself, so nothing is
              uploaded.
            </p>
            <div class="row">
              <label>
                Link
                <input
                  ref={field}
                  readOnly
                  value={link}
                  onFocus={({ currentTarget }) => currentTarget.select()}
                />
              </label>
              <button class="primary" onClick={() => void copy()}>
                Copy link
              </button>
            </div>
            <p class="hint" role="status">
              {copied}
            </p>
          </>
        )}
        <div class="row">
          <button
            onClick={() => void editor.attempt(() => downloadMap(session), "The map cannot be written.")}
          >
            Download the map
          </button>
          <span class="hint">Drop it on the game, or copy it over a map on an Amiga.</span>
        </div>
        <div class="row">
          <button onClick={() => downloadDraft(session.level.value)}>Download for the editor</button>
          <span class="hint">A backup of the level as it is, finished or not.</span>
        </div>
      </div>
    </Dialog>
  );
}

// The editor's last word to the maker.

import { useEffect, useState } from "preact/hooks";
import type { Editor } from "../work/editor";

const SHORTEST_MS = 4000;
const MS_A_LETTER = 60;

/** A dialog covers the page's, and so has its own, which shows only what is said while it is open. */
export function Notice({ editor, isPage = false }: { editor: Editor; isPage?: boolean }) {
  const notice = editor.notice.value;
  const [gone, setGone] = useState(isPage ? undefined : notice);
  useEffect(() => {
    const timer = isPage
      ? setTimeout(() => setGone(notice), SHORTEST_MS + MS_A_LETTER * notice.text.length)
      : undefined;
    return () => clearTimeout(timer);
  }, [notice]);
  return (
    <p class={isPage ? "notice" : "problem"} role="alert">
      {notice === gone ? "" : notice.text}
    </p>
  );
}

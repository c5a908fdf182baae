// Where a link that is sent to a friend leads.

import { assetUrl } from "./assets";
import type { StageOptions } from "./context";

/** The address of a page with this game's data: this one, or the one beside an embed's script. */
export function pageAddress({
  embedded,
  source,
  files,
}: Pick<StageOptions, "embedded" | "source" | "files">): URL {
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
  if (files) link.searchParams.set("files", files);
  return link;
}

/** The same page for the same visitor, who must find it as the site has set it up. */
export function ownTabAddress(options: StageOptions): URL {
  const link = pageAddress(options);
  const { hide, lang, words } = options;
  for (const [name, value] of Object.entries({ hide: hide?.join(" "), lang, words }))
    if (value) link.searchParams.set(name, value);
  return link;
}

// The address that a host sends to a friend.

import { assetUrl } from "../shared/assets";
import type { StageOptions } from "../shared/context";

/** The address of a page that can take the invitation: this one, or the one beside an embed's script. */
export function invitationLink({ embedded, source, ice }: StageOptions, code: string): string {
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

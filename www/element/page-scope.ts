// The name under which one of the site's own pages stores things.

import { BUILT_IN } from "./settings";

/** Only a visit with the site's own data reaches the site's saves: never a frame, nor a link to other data. */
export function pageScope(siteData: string | undefined): string {
  // Older versions of Firefox lack ancestorOrigins, but they keep each site's frames apart themselves.
  if (window.parent !== window)
    return `frame:${(location.ancestorOrigins as DOMStringList | undefined)?.[0] ?? ""}`;
  const data = new URLSearchParams(location.search).get("data")?.trim();
  return data && data !== BUILT_IN && data !== siteData ? `link:${data}` : "site";
}

// Says why the page's script did not run, if it did not. This is a classic script, deferred to after
// that one, because browsers run these in places where they refuse a module.

import { OLDEST_BROWSERS } from "../shared/browser-age";

async function cause(script: string): Promise<string> {
  if (location.protocol === "file:") {
    return "A browser will not run it from a file: address. Put this folder on a web server, or run ./build.sh serve.";
  }
  const response = await fetch(script, { cache: "no-store" }).catch(() => undefined);
  if (!response) {
    if (window.origin !== "null")
      return "Its script could not be downloaded. Check the connection, and reload the page.";
    console.warn(
      "Gloom: in a sandbox without allow-same-origin, its host must send Access-Control-Allow-Origin: * (CORS).",
    );
    return "Its script could not be downloaded. If reloading the page does not help, tell the site's owner.";
  }
  if (!response.ok) return `Its host answered ${response.status} for ${script}.`;
  const type = response.headers.get("Content-Type") ?? "none";
  return /(java|ecma)script/i.test(type)
    ? `Reload the page. If that does not help, the browser may be older than ${OLDEST_BROWSERS}.`
    : `Its host sends .js files with the MIME type ${type}. They must be text/javascript.`;
}

const script = document.querySelector<HTMLScriptElement>("script[type=module]");
const fault = document.querySelector("#fault");
// Only what the oldest browsers have is used here.
if (script && fault && !("customElements" in window && customElements.get("gloom-player"))) {
  void cause(script.src).then((text) => {
    fault.textContent = `Gloom cannot start. ${text}`;
  });
}

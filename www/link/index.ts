// The remote link. None of it is downloaded, and no server is contacted, until a player asks for one.

import type { Context } from "../shared/context";
import type { Link } from "./link";

export function attachLink(context: Context): void {
  let link: Link | undefined;
  const open = (invitation?: string): void => {
    context.options.engine.withDeferred(import("./link")).then(
      ({ Link }) => context.signal.aborted || (link ??= new Link(context)).open(invitation),
      () => context.notify("The remote link could not be downloaded. Check the connection."),
    );
  };
  context.onEvent.push((event) => {
    if (event.type === "request" && event.request === "link") open();
  });
  if (context.options.invitation) open(context.options.invitation);
}

// The address that a host sends to a friend.

import type { StageOptions } from "../shared/context";
import { pageAddress } from "../shared/page-address";

export function invitationLink(options: StageOptions, code: string): string {
  const link = pageAddress(options);
  if (options.ice) link.searchParams.set("ice", options.ice);
  if (options.signalServer) link.searchParams.set("signal", options.signalServer);
  link.hash = `link=${code}`;
  return link.href;
}

// Makes one side's connections, each with the code that describes it.

import type { LinkCode } from "#wasm/gloom-link";
import type { StageOptions } from "../shared/context";
import { Connection } from "./connection";
import { iceServers } from "./ice";
import type { LinkModule } from "./link-module";
import { signalServer } from "./signal-setting";

export interface Call {
  readonly connection: Connection;
  readonly ours: LinkCode;
  /** A host does not have it until the reply comes. */
  theirs: LinkCode | undefined;
}

export class Dialler {
  readonly module: LinkModule;
  readonly isHost: boolean;
  /** The signalling server, if the page has one. */
  readonly server: URL | undefined;
  readonly #iceServers: RTCIceServer[];

  /** It throws if a setting is wrong. */
  constructor(module: LinkModule, options: StageOptions, isHost: boolean) {
    this.module = module;
    this.isHost = isHost;
    this.#iceServers = iceServers(options.ice);
    const server = signalServer(options.signalServer, location.protocol);
    // A plain-HTTP page cannot encrypt, and nothing is given to the server in the clear.
    this.server = isSecureContext ? server : undefined;
  }

  /** A call with an invitation, or else with the reply to one, which starts trying the host at once. */
  async dial(invitation?: LinkCode): Promise<Call> {
    const connection = new Connection(this.#iceServers);
    try {
      const sdp = await connection.describe(invitation?.sdp());
      const ours = invitation ? invitation.reply(sdp) : this.module.LinkCode.invite(sdp);
      if (invitation) connection.keepTrying(invitation.candidates());
      return { connection, ours, theirs: invitation };
    } catch (error) {
      connection.close();
      throw error;
    }
  }
}

/** Has a host's call try the guest who sent this reply. */
export async function acceptReply(call: Call, reply: LinkCode): Promise<void> {
  call.theirs = reply;
  try {
    await call.connection.accept(reply.sdp());
  } catch (error) {
    call.theirs = undefined;
    throw error;
  }
  call.connection.keepTrying(reply.candidates());
}

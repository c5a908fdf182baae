// A small internet of network namespaces, with no route to any other. Making them needs root.
//
//   computer 192.168.1.x ── router 203.0.113.11 ──┐
//                                                 ├── 203.0.113.1: coturn and PeerJS's server
//   computer 192.168.2.x ── router 203.0.113.12 ──┘

import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { until } from "../harness/index.mjs";
import { startPeerServer, startProgram } from "./servers.mjs";

const SERVER = "203.0.113.1";
export const STUN = `stun:${SERVER}:3478`;
export const TURN = `turn:gloom:secret@${SERVER}:3478`;

const namespaces = new Set();
// The kernel keeps a namespace when its maker has gone.
process.on("exit", () => namespaces.forEach((namespace) => namespace.remove()));
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

class Namespace {
  name = `gloom-${randomBytes(6).toString("hex")}`;
  /** Runs the rest of a command line in it. */
  prefix = ["ip", "netns", "exec", this.name];

  constructor(t) {
    execFileSync("ip", ["netns", "add", this.name]);
    namespaces.add(this);
    t.after(() => this.remove());
    // An IPv6 address appears a moment after its link, and Chromium then drops whatever it is downloading.
    this.set("ipv6/conf/default/disable_ipv6", 1);
    this.ip("link set lo up");
  }

  run(command, input) {
    return execFileSync("ip", [...this.prefix.slice(1), ...command], { input, encoding: "utf8" });
  }

  ip(...commands) {
    this.run(["ip", "-batch", "-"], commands.join("\n"));
  }

  set(setting, value) {
    this.run(["tee", `/proc/sys/net/${setting}`], String(value));
  }

  /** Gives it a switch, at which it has this address. */
  addSwitch(address) {
    this.ip("link add name switch type bridge mcast_snooping 0", `address add ${address}/24 dev switch`);
    this.ip("link set switch up");
  }

  /** Runs a cable from its `uplink` to another's switch. */
  connect(other, address) {
    const port = `port${randomBytes(4).toString("hex")}`;
    this.ip(`link add name uplink type veth peer name ${port} netns ${other.name}`);
    other.ip(`link set ${port} master switch up`);
    this.ip(`address add ${address}/24 dev uplink`, "link set uplink up");
  }

  /** The ids of the processes that were started in it. */
  processes() {
    return execFileSync("ip", ["netns", "pids", this.name], { encoding: "utf8" }).match(/\d+/g).map(Number);
  }

  remove() {
    if (namespaces.delete(this)) execFileSync("ip", ["netns", "delete", this.name]);
  }
}

/** What each kind of router lets out. All let in only the answers to that. */
const FIREWALLS = {
  home: "accept",
  /** Only the TURN server, and not the ports that it relays from, so both players must use it. */
  office: `ip daddr ${SERVER} th dport { 3478, 9000 } accept`,
  /** No UDP at all. */
  hotel: `ip daddr ${SERVER} tcp dport { 3478, 9000 } accept`,
  down: "drop",
};

/** Linux's own NAT, which forgets a port that has been silent for 30 seconds. */
class Router extends Namespace {
  #internet;
  #number;

  constructor(t, internet, number) {
    super(t);
    this.#internet = internet;
    this.#number = number;
    this.subnet = `192.168.${number}`;
    this.set("ipv4/ip_forward", 1);
    this.addSwitch(`${this.subnet}.1`);
    this.connect(internet, `203.0.113.${10 + number}`);
    this.become("home");
  }

  /** Takes another public address, which its computers cannot notice. */
  renumber() {
    this.ip("link delete uplink");
    this.connect(this.#internet, `203.0.113.${110 + this.#number}`);
  }

  /** `kind` is one of `FIREWALLS`. */
  become(kind) {
    const rules = `
      flush ruleset
      table ip router {
        chain translate { type nat hook postrouting priority srcnat; oifname uplink masquerade; }
        chain itself { type filter hook input priority filter; iifname uplink drop; }
        chain through {
          type filter hook forward priority filter; policy drop;
          iifname switch oifname switch accept
          iifname switch ${FIREWALLS[kind]}
          iifname uplink ct state established ${kind === "down" ? "drop" : "accept"}
        }
      }`;
    this.run(["nft", "-f", "-"], rules);
  }
}

class Computer extends Namespace {
  #number;
  #isPlugged = false;

  constructor(t, number) {
    super(t);
    this.#number = number;
  }

  /** Leaves its network, and its address with it. */
  unplug() {
    if (this.#isPlugged) this.ip("link delete uplink");
    this.#isPlugged = false;
  }

  plugInto(router) {
    this.unplug();
    this.connect(router, `${router.subnet}.${100 + this.#number}`);
    this.ip(`route add default via ${router.subnet}.1`);
    this.#isPlugged = true;
  }
}

export class Internet extends Namespace {
  #t;
  #routers = 0;
  #computers = 0;

  /** With Debian's coturn running, as `STUN` and `TURN`. */
  static async start(t) {
    const internet = new Internet(t);
    internet.#t = t;
    internet.addSwitch(SERVER);
    const folder = mkdtempSync(join(tmpdir(), "gloom-turn-"));
    t.after(() => rmSync(folder, { recursive: true, force: true }));
    const flags =
      `-n --listening-ip=${SERVER} --relay-ip=${SERVER} --no-tls --no-dtls --no-cli --log-file=stdout
      --lt-cred-mech --realm=gloom --user=gloom:secret`.split(/\s+/);
    const files = [`--pidfile=${folder}/pid`, `--db=${folder}/db`];
    await startProgram(t, [...internet.prefix, "turnserver", ...flags, ...files], /\S/);
    await until(
      () => internet.run(["ss", "-Hlntu", "sport", "3478"]),
      (sockets) => sockets.includes("udp") && sockets.includes("tcp"),
    );
    return internet;
  }

  /** Gives the value for a page's `signal` setting. */
  async startSignalling() {
    return (await startPeerServer(this.#t, { host: SERVER, port: 9000, prefix: this.prefix })).url;
  }

  addRouter() {
    return new Router(this.#t, this, ++this.#routers);
  }

  addComputer(router) {
    const computer = new Computer(this.#t, ++this.#computers);
    computer.plugInto(router);
    return computer;
  }
}

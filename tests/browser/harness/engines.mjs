// How WebDriver starts each of the three engines, and keeps it off the internet.

import { findChromium, OFFLINE_FLAGS } from "./chromium.mjs";
import { CHROMEDRIVER, FIREFOX, GECKODRIVER, WEBKIT_DRIVER } from "./needs.mjs";

/** The hosts of the tests' own sites. */
const LOOPBACK = ["127.0.0.1", "localhost"];

/**
 * Each has what it `needs`, its `driver` program, and the `capabilities` to ask that for.
 * These take the port of a proxy on loopback, which refuses everything.
 */
export const ENGINES = {
  Chromium: {
    needs: ["chromedriver"],
    driver: CHROMEDRIVER,
    capabilities: () => ({
      "goog:chromeOptions": {
        binary: findChromium(),
        args: [
          ...OFFLINE_FLAGS,
          "--disable-features=Translate,WebUIOmniboxPopup,WebUIOmniboxAimPopup",
          // On a screen it would draw the whole window with SwiftShader, several times as slowly.
          "--headless",
          "--window-size=720,660",
          "--disable-gpu-compositing",
          "--enable-unsafe-swiftshader",
          ...(process.getuid() === 0 ? ["--no-sandbox"] : []),
        ],
      },
    }),
  },

  Firefox: {
    needs: ["firefox", "geckodriver"],
    driver: GECKODRIVER,
    // With no port of its own choosing, two of them would clash.
    driverArgs: ["--websocket-port=0"],
    capabilities: (port) => ({
      "moz:firefoxOptions": {
        binary: FIREFOX,
        prefs: {
          // The capability for a proxy would apply only once Firefox had started.
          "network.proxy.type": 1,
          "network.proxy.http": "127.0.0.1",
          "network.proxy.http_port": port,
          "network.proxy.ssl": "127.0.0.1",
          "network.proxy.ssl_port": port,
          "network.proxy.failover_direct": false,
          "network.proxy.allow_bypass": false,
          "network.dns.disabled": true,
          "network.trr.mode": 5,
          "network.captive-portal-service.enabled": false,
          "network.connectivity-service.enabled": false,
          "media.gmp-manager.updateEnabled": false,
        },
      },
    }),
  },

  WebKit: {
    needs: ["webkit"],
    driver: WEBKIT_DRIVER,
    capabilities: (port) => ({
      proxy: {
        proxyType: "manual",
        httpProxy: `127.0.0.1:${port}`,
        sslProxy: `127.0.0.1:${port}`,
        noProxy: LOOPBACK,
      },
    }),
  },
};

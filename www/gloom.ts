// gloom.js: defines <gloom-player> for the pages that embed it.

import { PlayerElement } from "./element/player-element";

// A page may load the script twice, under two addresses.
if (!customElements.get("gloom-player")) customElements.define("gloom-player", PlayerElement);

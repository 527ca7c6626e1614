// What the static app adds to the page. It runs before the page's own script.

import { byId, element } from "../static/dom.js";
import { answerWith } from "../static/server.js";
import { adviseInstalling } from "./advice.js";
import { ask, startEngine } from "./engine.js";
import { keepOffline } from "./offline.js";
import { handOverShared } from "./shared.js";

answerWith(ask);
keepOffline({ onEngineAtHand: startEngine, onReady: adviseInstalling });
handOverShared();
byId("small-print").replaceChildren(
  "It is read on this device, and nothing leaves it. ",
  element("a", { href: "licences.txt" }, "Licences"),
);

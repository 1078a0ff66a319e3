// Starts the page. Each part listens to the store, in the order given here.

import { startCamera } from "./camera.js";
import { startDoubles } from "./doubles.js";
import { startFilters } from "./filters.js";
import { startFolding } from "./folding.js";
import { startKeys } from "./keys.js";
import { startLettering } from "./lettering.js";
import { startLights } from "./lights.js";
import { startMap } from "./map.js";
import { startMapLights } from "./map_lights.js";
import { loadDescriptions } from "./members.js";
import { startOverview } from "./overview.js";
import { startPanel } from "./panel.js";
import { startPointer } from "./pointer.js";
import { startRemnant } from "./remnant.js";
import { startSearch } from "./search.js";
import { startHistory } from "./store.js";
import { startTheme } from "./theme.js";

startCamera();
startMap();
startMapLights();
startLettering();
startFolding();
startOverview();
startLights();
startRemnant();
startDoubles();
startPointer();
startSearch();
startFilters();
startPanel();
startKeys();
startTheme();
startHistory();
document.body.classList.add("ready");
loadDescriptions();

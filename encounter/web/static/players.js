// The players' page only listens.

import { follow, revealTurn } from "./live.js";

follow(() => "/players/events", { updated: revealTurn });

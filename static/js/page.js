// The entry module of every page but set-up and the session page.

import { initCommon } from "./common.js";

initCommon();

// The entry module of an evening's page, and of a tournament's for its organiser.

import { initBoard } from "./board.js";
import { initCommon } from "./common.js";

initCommon();
initBoard();

// The title's demos, one for each game. They hold only inputs, and any replay of one level can take the place of one.

import builtIn from "./builtin.replay";
import deluxe from "./deluxe.replay";
import gloom from "./gloom.replay";
import gloom3 from "./gloom3.replay";
import massacre from "./massacre.replay";

export const DEMOS = [gloom, deluxe, gloom3, massacre, builtIn];

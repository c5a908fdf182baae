// `Kind` in sprites.rs. The last two lie on the floor.
const int SOLID = 0, TRANSLUCENT = 1, INVISIBLE = 2, DROP = 3, HALO = 4, DECAL = 5, FLOOR_SHADOW = 6;
// A sprite's lamplight is found at nine places: its middle, and this far from there towards its edges.
const float SPREAD = .7;

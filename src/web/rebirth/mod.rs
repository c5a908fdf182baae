//! Rebirth: the game as a lit 3D scene in WebGL2.

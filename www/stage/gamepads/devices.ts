// The browser's gamepads.

/** By port. */
export function devices(): (Gamepad | null)[] {
  try {
    return navigator.getGamepads();
  } catch {
    // A frame may not be allowed them, and an insecure page may lack them.
    return [];
  }
}

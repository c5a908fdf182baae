/**
 * An open page may run a later release's launcher. Raise this number with any change that an earlier
 * element could not work with: to the exports of launch.ts, the methods and events of Stage, or Settings.
 */
export const LAUNCHER_INTERFACE: number = 1;

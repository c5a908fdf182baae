export { loadEngine } from "./engine";

// What scripts/esbuild.mjs lets the TypeScript import.

declare module "#instance/gloom-engine" {
  import type * as Bindings from "#wasm/gloom-engine";
  export default function create(): typeof Bindings;
}

declare module "#instance/gloom-editor" {
  import type * as Bindings from "#wasm/gloom-editor";
  export default function create(): typeof Bindings;
}

declare module "#instance/gloom-files" {
  import type * as Bindings from "#wasm/gloom-files";
  export default function create(): typeof Bindings;
}

declare module "#instance/gloom-link" {
  import type * as Bindings from "#wasm/gloom-link";
  export default function create(): typeof Bindings;
}

declare module "*.css" {
  const text: string;
  export default text;
}

declare module "*.html" {
  const text: string;
  export default text;
}

declare module "*.svg" {
  const text: string;
  export default text;
}

declare module "*.glsl" {
  const text: string;
  export default text;
}

declare module "*.vert" {
  const text: string;
  export default text;
}

declare module "*.frag" {
  const text: string;
  export default text;
}

declare module "*.replay" {
  const text: string;
  export default text;
}

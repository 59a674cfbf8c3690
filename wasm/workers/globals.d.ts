// What `cargo xtask site` puts before these scripts.

declare const SITE: { version: string; files: string[] };
declare const wasm_bindgen: {
  initSync(options: { module: WebAssembly.Module }): unknown;
  Engine: { start(): Engine };
};

interface Engine {
  handle(
    method: string,
    route: string,
    type: string,
    body: Uint8Array,
    stored: string,
  ): { status: number; body: Uint8Array; needs: string; free(): void };
}

/** A worker that answers requests, one at a time. The engine's own bindings are put before it. */

/** @type {Engine | undefined} */
let engine;

self.onmessage = ({ data, ports: [port] }) => {
  try {
    if (!engine) {
      wasm_bindgen.initSync({ module: data.module });
      engine = wasm_bindgen.Engine.start();
    }
    const answer = engine.handle(data.method, data.route, data.type, data.body, data.stored);
    const { status, body, needs } = answer;
    answer.free();
    port.postMessage({ status, body, needs: JSON.parse(needs) }, [body.buffer]);
  } catch (error) {
    console.error(error);
    port.postMessage(null);
  }
};

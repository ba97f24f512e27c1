// One session of the engine, as WebAssembly. `cargo web studio` puts the module beside this file.

// @ts-expect-error: it exists only once built.
import start, { Session } from "./wanhua_studio_wasm.js";

const session = start({ module_or_path: new URL("wanhua_studio_wasm_bg.wasm", import.meta.url) }).then(Session.begin);

addEventListener("message", async ({ data }) => {
  try {
    postMessage((await session).reply(data));
  } catch (error) {
    // The page hears of errors, but not of rejected promises.
    reportError(error);
  }
});

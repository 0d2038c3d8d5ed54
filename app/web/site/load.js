import createProgram from "./offsetlab.js";

/**
 * Fetches the program and compiles it as it comes. It is unpacked here, since a plain host would send it at three times
 * the size, and it is not named .gz, since some hosts would then have the browser unpack it first.
 * @param {(bytes: number) => void} onProgress
 * @returns {Promise<WebAssembly.Module>}
 */
export async function fetchCode(onProgress) {
    const response = await fetch(new URL("offsetlab.bin", import.meta.url));
    if (!response.ok || !response.body) {
        throw new Error(`offsetlab.bin: the site answered ${response.status} ${response.statusText}`);
    }
    let received = 0;
    const counter = new TransformStream({
        transform(chunk, controller) {
            onProgress((received += chunk.byteLength));
            controller.enqueue(chunk);
        },
    });
    const code = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
    return WebAssembly.compileStreaming(new Response(code, { headers: { "Content-Type": "application/wasm" } }));
}

/**
 * Makes a program whose main() is yet to be called.
 * @param {WebAssembly.Module} code
 * @param {object} options For Emscripten and Qt.
 * @returns {Promise<Program>}
 */
export function instantiate(code, options) {
    return new Promise((resolve, reject) => {
        /** @type {(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void) => void} */
        const instantiateWasm = (imports, done) => void WebAssembly.instantiate(code, imports).then(done, reject);
        createProgram({ ...options, noInitialRun: true, instantiateWasm }).then(resolve, reject);
    });
}

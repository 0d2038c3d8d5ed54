import { fetchCode, instantiate } from "./load.js";
import { connect } from "./page.js";

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {unknown} cause */
function showStop(cause) {
    showFailure("Offset Lab has stopped. Reload the page, and it will offer any unsaved work that it has kept.", String(cause));
}

try {
    const code = await fetchCode((bytes) => element("progress").setAttribute("value", String(bytes)));
    const program = await instantiate(code, { qtContainerElements: [element("screen")], onAbort: showStop });
    const listen = await connect(program);
    if (program.callMain([]) !== 0) {
        throw new Error("the program ended at once");
    }
    listen();
    addEventListener("error", ({ error }) => {
        if (error instanceof WebAssembly.RuntimeError || error instanceof WebAssembly.Exception) {
            showStop(error);
        }
    });
    // Qt draws in an animation frame that it has asked for already.
    requestAnimationFrame(() => {
        element("cover").hidden = true;
        performance.mark("first frame");
    });
} catch (error) {
    showFailure("Offset Lab could not start. Check the connection and reload the page, or try a current Chrome, Edge, Firefox or Safari.", String(error));
}

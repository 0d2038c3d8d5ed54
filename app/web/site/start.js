import { fetchCode, instantiate } from "./load.js";
import { connect } from "./page.js";
import { passTouchAsMouse } from "./touch.js";

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {unknown} cause */
function showStop(cause) {
    showFailure(
        "Offset Lab has stopped. Reload the page, and it will offer any unsaved work that it has kept.",
        String(cause),
    );
}

/** Qt draws the frames of dialogs in HTML, where the page's own style does not reach. */
function styleTitleBars() {
    const textContent = `
        .qt-window.has-border { border-color: #3b434e; }
        .qt-window .title-bar { background: #3b434e; color: white; height: 24px; }
        .qt-window .title-bar .window-name { font: 600 14px system-ui, sans-serif; padding-left: 4px; }
        .qt-window .title-bar .image-button { filter: invert(1); }
        .qt-window .title-bar .image-button:first-child { display: none; }`;
    element("qt-shadow-container").shadowRoot?.append(Object.assign(document.createElement("style"), { textContent }));
}

try {
    const code = await fetchCode((bytes) => element("progress").setAttribute("value", String(bytes)));
    const program = await instantiate(code, { qtContainerElements: [element("screen")], onAbort: showStop });
    const listen = await connect(program);
    if (program.callMain([]) !== 0) {
        throw new Error("the program ended at once");
    }
    listen();
    passTouchAsMouse();
    styleTitleBars();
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
    showFailure(
        "Offset Lab could not start. Check the connection and reload the page, or try a current Chrome, Edge, Firefox or Safari.",
        String(error),
    );
}

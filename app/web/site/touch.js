let last = { clientX: 0, clientY: 0 };

/**
 * Hands Qt the first finger as a mouse. Qt 6.8 takes any two quick touches for a double click, however far apart, and
 * answers to no touch at all once one has been cancelled.
 */
export function passTouchAsMouse() {
    for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
        addEventListener(type, passOn, { capture: true });
    }
}

/** @param {PointerEvent} touch */
function passOn(touch) {
    if (touch.pointerType !== "touch") {
        return;
    }
    touch.stopPropagation();
    touch.preventDefault();
    if (!touch.isPrimary) {
        return;
    }
    const isCancelled = touch.type === "pointercancel";
    // A cancelled touch has no place of its own.
    last = isCancelled ? last : { clientX: touch.clientX, clientY: touch.clientY };
    touch.composedPath()[0].dispatchEvent(
        new PointerEvent(isCancelled ? "pointerup" : touch.type, {
            ...last,
            bubbles: true,
            pointerType: "mouse",
            pointerId: touch.pointerId,
            isPrimary: true,
            button: touch.type === "pointermove" ? -1 : 0,
            buttons: touch.buttons,
        }),
    );
}

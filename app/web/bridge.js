// What the compiled program imports. Emscripten copies it into offsetlab.js.
/* global addToLibrary, Module, UTF8ToString, stringToNewUTF8, _free */
addToLibrary({
    $lastReply: 0,
    offsetlabCallPage__deps: ["$lastReply", "$UTF8ToString", "$stringToNewUTF8", "free"],
    /** @param {number} message */
    offsetlabCallPage: (message) => {
        /* global lastReply: writable */
        const reply = Module["callPage"](UTF8ToString(message));
        _free(lastReply);
        lastReply = stringToNewUTF8(reply);
        return lastReply;
    },
});

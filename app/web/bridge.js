// What the compiled program imports. Emscripten copies it into offsetlab.js.
addToLibrary({
    $lastReply: 0,
    offsetlabCallPage__deps: ["$lastReply", "$UTF8ToString", "$stringToNewUTF8", "free"],
    /** @param {number} message */
    offsetlabCallPage: (message) => {
        const reply = Module["callPage"](UTF8ToString(message));
        _free(lastReply);
        lastReply = stringToNewUTF8(reply);
        return lastReply;
    },
});

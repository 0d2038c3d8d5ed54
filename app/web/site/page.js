import { mendRename } from "./disk.js";
import { UserFiles } from "./files.js";
import { KeptFiles } from "./storage.js";

/** Far past the longest link, and well within the program's stack. */
const longestAddress = 300_000;

const address = () => location.href.slice(0, longestAddress);

/**
 * @param {Promise<Answer>} work
 * @returns {Promise<Answer>}
 */
const settled = (work) => work.catch((/** @type {Error} */ error) => ({ error: error.message }));

/**
 * Joins a program to this page. The other side is ui/browser.
 * @param {Program} program
 * @returns {Promise<() => void>} What to call once the program has started.
 */
export async function connect(program) {
    mendRename(program.FS);
    const kept = new KeptFiles(program.FS);
    await kept.load();
    const files = new UserFiles(program.FS, kept);

    /** @type {(name: string, value?: unknown) => unknown} */
    const tell = (name, value) =>
        JSON.parse(program.ccall("offsetlabCallProgram", "string", ["string"], [JSON.stringify([name, value])]))[0];

    /** The fragment of what the window shows. */
    let place = "";
    const questions = {
        chooseFile: () => files.chooseFile(),
        chooseFolder: () => files.chooseFolder(),
        borrowFolder: () => files.borrowFolder(),
        chooseDestination: (/** @type {string} */ path) => files.chooseDestination(path),
        reuseDestination: (/** @type {string} */ path) => files.reuseDestination(path),
        deliver: (/** @type {string} */ path) => files.deliver(path),
        copy: async (/** @type {string} */ text) => navigator.clipboard.writeText(text).then(() => ({})),
    };
    const services = {
        address,
        canKeep: () => kept.canKeep,
        keep: (/** @type {string} */ path) => kept.keep(path),
        showTitle: (/** @type {string} */ title) => void (document.title = title),
        /** @param {string} fragment */
        showPlace(fragment) {
            place = fragment;
            if (location.hash !== fragment) {
                history.replaceState(null, "", location.pathname + location.search + fragment);
            }
        },
        /** @param {boolean} isExpected */
        expectTyping(isExpected) {
            // Qt gives its hidden field the keyboard for every control, which would bring up one on the screen.
            const field = /** @type {HTMLInputElement} */ (document.querySelector("body > input[type=text]"));
            field.inputMode = isExpected ? "text" : "none";
        },
        /** @param {boolean} wanted */
        fillScreen(wanted) {
            // Where that is refused, as in a frame, Present fills the page.
            if (wanted !== Boolean(document.fullscreenElement) && document.fullscreenEnabled) {
                (wanted ? document.documentElement.requestFullscreen() : document.exitFullscreen()).catch(console.warn);
            }
        },
        /**
         * @param {number} id
         * @param {keyof questions} name
         * @param {[string]} values
         */
        ask: (id, name, values) =>
            void settled(questions[name](values[0])).then((value) => tell("answer", { id, value })),
    };
    program.callPage = (message) => {
        const [name, ...values] = JSON.parse(message);
        // An exception would unwind the program's stack, halfway through whatever it was doing.
        try {
            return JSON.stringify([Reflect.get(services, name)(...values)]);
        } catch (error) {
            return JSON.stringify([{ error: String(error) }]);
        }
    };

    return () => {
        window.describeOffsetLab = () => tell("describe");
        addEventListener("hashchange", () => {
            tell("addressChanged", address());
            // Until that link has opened, which it may never do.
            services.showPlace(place);
        });
        document.addEventListener("fullscreenchange", () => document.fullscreenElement ?? tell("leftFullScreen"));
        // Asking also has the program keep its unsaved work. A hidden tab may be dropped without another word.
        document.addEventListener("visibilitychange", () => tell("wouldLoseWork"));
        addEventListener("beforeunload", (event) => tell("wouldLoseWork") && event.preventDefault());

        // Qt would take these first, and learns of a file too late to accept it.
        for (const type of /** @type {const} */ (["dragover", "drop"])) {
            addEventListener(
                type,
                (event) => {
                    event.preventDefault();
                    event.stopPropagation();
                    const file = event.dataTransfer?.files[0];
                    if (type === "drop" && file) {
                        void settled(files.take(file)).then((answer) => tell("dropped", answer));
                    } else if (type === "drop") {
                        tell("addressChanged", event.dataTransfer?.getData("text").slice(0, longestAddress));
                    }
                },
                { capture: true },
            );
        }
    };
}

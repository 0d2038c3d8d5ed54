import { remove, write } from "./disk.js";
import { keepSpare, readSpares } from "./spares.js";

export const home = "/home/web_user/";
// These keys and their values are a saved format: "offsetlab:PATH" holds {"time": MILLISECONDS, "base64": BYTES}.
const prefix = "offsetlab:";
/** An item whose absence shows that the storage is new, or has been cleared. */
const mark = "offsetlab-kept";

/** @param {string} key */
const isUnsavedWork = (key) => key.includes("/recovery/");

/**
 * Keeps the program's home folder in the browser, a file to a key. It uses local storage, which unlike IndexedDB has
 * finished writing by the time a closing tab is gone.
 */
export class KeptFiles {
    canKeep = false;
    #disk;
    /** @type {Set<string>} The keys of this tab's unsaved work. */
    #own = new Set();

    /** @param {Disk} disk */
    constructor(disk) {
        this.#disk = disk;
    }

    /** Fills the home folder, and keeps it in step with other tabs. What can be read is used even if nothing can be added. */
    async load() {
        try {
            await this.#mend();
            this.canKeep = true;
        } catch (refusal) {
            console.warn(refusal);
        }
        try {
            // Unsaved work is on offer only once its tab has gone, which frees its lock. Plain HTTP has no locks.
            const held = (await navigator.locks?.query())?.held?.map((lock) => lock.name) ?? [];
            Object.keys(localStorage)
                .filter((key) => key.startsWith(prefix) && !held.includes(key))
                .forEach((key) => this.#take(key));
        } catch {
            this.canKeep = false;
        }
        addEventListener("storage", ({ key }) => {
            if (key === null) {
                this.#mend().catch(console.warn);
            } else if (this.#own.has(key)) {
                this.keep(home + key.slice(prefix.length));
            } else if (key.startsWith(prefix) && !isUnsavedWork(key)) {
                this.#take(key);
            }
        });
    }

    /** Puts back what another page of the site has cleared away, as Moodle's do. It throws if nothing can be written. */
    async #mend() {
        if (localStorage.getItem(mark) === null) {
            for (const [key, value] of await readSpares()) {
                localStorage.setItem(key, localStorage.getItem(key) ?? value);
            }
        }
        localStorage.removeItem(mark);
        localStorage.setItem(mark, "yes");
    }

    /**
     * Stores a file as it now is, or forgets it if it has gone.
     * @param {string} path
     * @returns {Answer}
     */
    keep(path) {
        if (!path.startsWith(home)) {
            return {};
        }
        const key = prefix + path.slice(home.length);
        try {
            if (!this.#disk.analyzePath(path).exists) {
                this.#own.delete(key);
                localStorage.removeItem(key);
                keepSpare(key, null);
                return {};
            }
            const base64 = btoa(Array.from(this.#disk.readFile(path), (byte) => String.fromCharCode(byte)).join(""));
            const value = JSON.stringify({ time: Date.now(), base64 });
            localStorage.setItem(key, value);
            keepSpare(key, value);
        } catch {
            // A refusal at the start has been told of once already.
            return this.canKeep ? { error: "the browser's storage for this site is full, or has been turned off" } : {};
        }
        if (isUnsavedWork(key) && !this.#own.has(key)) {
            this.#own.add(key);
            void navigator.locks?.request(key, () => new Promise(() => {}));
        }
        return {};
    }

    /** @param {string} key */
    #take(key) {
        const path = home + key.slice(prefix.length);
        const stored = localStorage.getItem(key);
        if (stored === null) {
            remove(this.#disk, path);
            return;
        }
        try {
            const { time, base64 } = JSON.parse(stored);
            write(
                this.#disk,
                path,
                Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)),
            );
            this.#disk.utime(path, time, time);
        } catch {
            // The program knows what to say of a damaged file, and keeps a copy.
            write(this.#disk, path, new TextEncoder().encode(stored));
        }
    }
}

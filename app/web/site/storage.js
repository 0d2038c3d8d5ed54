import { remove, write } from "./disk.js";

export const home = "/home/web_user/";
// These keys and their values are a saved format: "offsetlab:PATH" holds {"time": MILLISECONDS, "base64": BYTES}.
const prefix = "offsetlab:";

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
            // Unsaved work is on offer only once its tab has gone, which frees its lock. Plain HTTP has no locks.
            const held = (await navigator.locks?.query())?.held?.map((lock) => lock.name) ?? [];
            Object.keys(localStorage)
                .filter((key) => key.startsWith(prefix) && !held.includes(key))
                .forEach((key) => this.#take(key));
            localStorage.setItem("offsetlab-trial", "yes");
            localStorage.removeItem("offsetlab-trial");
            this.canKeep = true;
        } catch (refusal) {
            console.warn(refusal);
            return;
        }
        addEventListener("storage", ({ key }) => {
            if (key !== null && this.#own.has(key)) {
                this.keep(home + key.slice(prefix.length));
            } else if (key?.startsWith(prefix) && !isUnsavedWork(key)) {
                this.#take(key);
            }
        });
    }

    /**
     * Stores a file as it now is, or forgets it if it has gone.
     * @param {string} path
     * @returns {Answer}
     */
    keep(path) {
        if (!this.canKeep || !path.startsWith(home)) {
            return {};
        }
        const key = prefix + path.slice(home.length);
        try {
            if (!this.#disk.analyzePath(path).exists) {
                this.#own.delete(key);
                localStorage.removeItem(key);
                return {};
            }
            const base64 = btoa(Array.from(this.#disk.readFile(path), (byte) => String.fromCharCode(byte)).join(""));
            localStorage.setItem(key, JSON.stringify({ time: Date.now(), base64 }));
        } catch {
            return { error: "the browser's storage for this site is full, or has been turned off" };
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

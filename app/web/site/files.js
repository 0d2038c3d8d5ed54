import { filesUnder, folderOf, nameOf, remove, write } from "./disk.js";
import { home } from "./storage.js";

const opened = "/opened/";
const borrowed = "/borrowed/";
const outgoing = "/outgoing/";
const lessons = `${home}lessons/`;
/** One byte past the program's limit, so that it refuses a larger file without all of it being read. */
const mostRead = 16_000_001;
/** They share the browser's storage, of some 5 MB, with progress and unsaved work. */
const mostLessonBytes = 1_500_000;
const mostBorrowedBytes = 200_000_000;

/**
 * @param {"file" | "folder"} kind
 * @returns {Promise<File[]>} It never settles if the dialog is cancelled.
 */
function pick(kind) {
    return new Promise((resolve) => {
        // No filter, since a phone or a Chromebook greys out a type that it does not know.
        const input = document.createElement("input");
        input.type = "file";
        input.webkitdirectory = kind === "folder";
        input.onchange = () => resolve([...(input.files ?? [])]);
        // In the document, so that it outlasts its dialog.
        input.hidden = true;
        document.querySelector("body > input[type=file]")?.remove();
        document.body.append(input);
        input.click();
    });
}

/** @param {File} file */
const bytesOf = async (file) => new Uint8Array(await file.slice(0, mostRead).arrayBuffer());

/** Carries files between the browser's dialogs and the program's disk. */
export class UserFiles {
    #disk;
    #kept;
    /** @type {Map<string, {handle: FileSystemFileHandle, writtenAt?: number}>} */
    #destinations = new Map();

    /**
     * @param {Disk} disk
     * @param {import("./storage.js").KeptFiles} kept
     */
    constructor(disk, kept) {
        this.#disk = disk;
        this.#kept = kept;
        disk.mkdirTree(lessons);
        disk.mkdirTree(borrowed);
    }

    /** @returns {Promise<Answer>} */
    async chooseFile() {
        const [file] = await pick("file");
        return file ? this.take(file) : {};
    }

    /**
     * @param {File} file
     * @returns {Promise<Answer>}
     */
    async take(file) {
        write(this.#disk, opened + file.name, await bytesOf(file));
        return { path: opened + file.name };
    }

    /**
     * A page cannot go back to a folder, so it keeps a copy of the lessons in it.
     * @returns {Promise<Answer>}
     */
    async chooseFolder() {
        const all = await pick("folder");
        const files = all.filter((file) => /^[^/]*\/[^/]*\.toml$/i.test(file.webkitRelativePath));
        if (files.length === 0) {
            return { error: "That folder has no .toml files." };
        }
        if (files.reduce((sum, file) => sum + file.size, 0) > mostLessonBytes) {
            return {
                error: `The .toml files in that folder come to more than the ${mostLessonBytes / 1e6} MB that a browser can keep.`,
            };
        }
        const contents = await Promise.all(files.map(bytesOf));
        const before = this.#lessons();
        const error = this.#replaceLessons(
            new Map(files.map((file, at) => [lessons + file.webkitRelativePath, contents[at]])),
        );
        if (error) {
            this.#replaceLessons(before);
            return { error: `The lessons could not be kept: ${error}.` };
        }
        return { path: lessons + folderOf(files[0].webkitRelativePath) };
    }

    /**
     * Its files are in memory alone, so that students' work does not stay in a shared browser.
     * @returns {Promise<Answer>}
     */
    async borrowFolder() {
        const files = await pick("folder");
        if (files.length === 0) {
            return { error: "That folder is empty." };
        }
        if (files.reduce((sum, file) => sum + Math.min(file.size, mostRead), 0) > mostBorrowedBytes) {
            return {
                error: `That folder has more than ${mostBorrowedBytes / 1e6} MB in it. Choose one with only the hand-ins.`,
            };
        }
        filesUnder(this.#disk, borrowed).forEach((path) => remove(this.#disk, path));
        const contents = await Promise.all(files.map(bytesOf));
        files.forEach((file, at) => write(this.#disk, borrowed + file.webkitRelativePath, contents[at]));
        return { path: borrowed + files[0].webkitRelativePath.split("/")[0] };
    }

    /**
     * Chrome and Edge have a dialog for this, except in another site's frame. Elsewhere the file is a download.
     * @param {string} suggestion
     * @returns {Promise<Answer>}
     */
    async chooseDestination(suggestion) {
        const suggestedName = nameOf(suggestion);
        const suffix = suggestedName.match(/\.[a-z]+$/)?.[0];
        const types = suffix ? [{ accept: { "application/x-offsetlab": [suffix] } }] : [];
        const handle = await window
            .showSaveFilePicker?.({ suggestedName, types, id: "offsetlab" })
            .catch((/** @type {Error} */ error) => (error.name === "AbortError" ? null : undefined));
        if (handle === null) {
            return {};
        }
        // A folder each, since two files that are chosen may have one name.
        const folder = `${outgoing}${Date.now()}/`;
        this.#disk.mkdirTree(folder);
        const path = folder + (handle?.name ?? suggestedName);
        if (handle) {
            this.#destinations.set(path, { handle });
        }
        return { path };
    }

    /**
     * It asks again if the file has been changed elsewhere, since a page can leave no copy beside it.
     * @param {string} path
     * @returns {Promise<Answer>}
     */
    async reuseDestination(path) {
        const known = this.#destinations.get(path);
        const file = await known?.handle.getFile().catch(() => undefined);
        return file && file.lastModified === known?.writtenAt ? { path } : this.chooseDestination(path);
    }

    /**
     * @param {string} path
     * @returns {Promise<Answer>}
     */
    async deliver(path) {
        const contents = new Blob([this.#disk.readFile(path)], { type: "application/octet-stream" });
        this.#disk.unlink(path);
        const destination = this.#destinations.get(path);
        if (destination) {
            await contents.stream().pipeTo(await destination.handle.createWritable());
            destination.writtenAt = (await destination.handle.getFile()).lastModified;
        } else {
            const href = URL.createObjectURL(contents);
            Object.assign(document.createElement("a"), { href, download: nameOf(path) }).click();
            // A browser that asks where to put it may read it only then.
            setTimeout(() => URL.revokeObjectURL(href), 600_000);
        }
        return { isDownload: !destination };
    }

    #lessons() {
        return new Map(filesUnder(this.#disk, lessons).map((path) => [path, this.#disk.readFile(path)]));
    }

    /**
     * @param {Map<string, Uint8Array>} files
     * @returns {string | undefined} What went wrong.
     */
    #replaceLessons(files) {
        for (const path of filesUnder(this.#disk, lessons)) {
            remove(this.#disk, path);
            this.#kept.keep(path);
        }
        files.forEach((bytes, path) => write(this.#disk, path, bytes));
        return [...files.keys()].map((path) => this.#kept.keep(path).error).find(Boolean);
    }
}

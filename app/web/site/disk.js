// Paths on the program's disk, which is in memory.

/** @param {string} path */
export const nameOf = (path) => path.slice(path.lastIndexOf("/") + 1);

/** @param {string} path */
export const folderOf = (path) => path.slice(0, path.lastIndexOf("/"));

/**
 * @param {Disk} disk
 * @param {string} path
 * @param {Uint8Array} bytes
 */
export function write(disk, path, bytes) {
    disk.mkdirTree(folderOf(path));
    disk.writeFile(path, bytes);
}

/**
 * @param {Disk} disk
 * @param {string} path
 */
export function remove(disk, path) {
    if (disk.analyzePath(path).exists) {
        disk.unlink(path);
    }
}

/**
 * Emscripten 3.1 does not forget a file that a rename replaces, which then comes back when its successor is removed.
 * @param {Disk} disk
 */
export function mendRename(disk) {
    const rename = disk.rename.bind(disk);
    disk.rename = (from, to) => {
        if (from !== to && disk.analyzePath(from).exists) {
            remove(disk, to);
        }
        rename(from, to);
    };
}

/**
 * @param {Disk} disk
 * @param {string} folder With its last slash.
 * @returns {string[]}
 */
export function filesUnder(disk, folder) {
    return disk
        .readdir(folder)
        .filter((name) => name !== "." && name !== "..")
        .flatMap((name) =>
            disk.isDir(disk.stat(folder + name).mode) ? filesUnder(disk, `${folder}${name}/`) : folder + name,
        );
}

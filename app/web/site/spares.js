// A spare of each item of local storage, in IndexedDB. A browser that refuses this loses only the spares.

/** @type {Promise<IDBDatabase>} */
const database = new Promise((resolve, reject) => {
    const opening = indexedDB.open("offsetlab");
    opening.onupgradeneeded = () => opening.result.createObjectStore("spares");
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
});
database.catch(console.warn);

/** @param {IDBTransactionMode} mode */
const spares = async (mode) => (await database).transaction("spares", mode).objectStore("spares");

/**
 * @param {string} key
 * @param {string | null} value
 */
export function keepSpare(key, value) {
    spares("readwrite")
        .then((store) => (value === null ? store.delete(key) : store.put([key, value], key)))
        .catch(console.warn);
}

/** @returns {Promise<[key: string, value: string][]>} */
export async function readSpares() {
    const reading = (await spares("readonly").catch(() => undefined))?.getAll();
    return new Promise((resolve) => {
        if (!reading) {
            resolve([]);
            return;
        }
        reading.onsuccess = () => resolve(reading.result);
        reading.onerror = () => resolve([]);
    });
}

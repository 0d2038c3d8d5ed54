// What Emscripten, index.html and the browser provide beyond TypeScript's own declarations.

interface Disk {
    analyzePath(path: string): { exists: boolean };
    isDir(mode: number): boolean;
    mkdirTree(path: string): void;
    readdir(path: string): string[];
    readFile(path: string): Uint8Array<ArrayBuffer>;
    rename(from: string, to: string): void;
    stat(path: string): { mode: number };
    unlink(path: string): void;
    utime(path: string, accessed: number, modified: number): void;
    writeFile(path: string, bytes: Uint8Array): void;
}

interface Program {
    FS: Disk;
    callMain(words: string[]): number;
    ccall(name: string, result: "string", types: ["string"], values: [string]): string;
    callPage?: (message: string) => string;
}

/** With neither, the user has cancelled. */
interface Answer {
    path?: string;
    error?: string;
    isDownload?: boolean;
}

declare module "*/offsetlab.js" {
    export default function createProgram(options: object): Promise<Program>;
}

declare function showFailure(message: string, cause?: string): void;

interface Window {
    showSaveFilePicker?: (options: object) => Promise<FileSystemFileHandle>;
    describeOffsetLab?: () => unknown;
}

// In scope in bridge.js.
declare function addToLibrary(library: object): void;
declare function UTF8ToString(pointer: number): string;
declare function stringToNewUTF8(text: string): number;
declare function _free(pointer: number): void;
declare const Module: Required<Program>;
declare let lastReply: number;

declare namespace WebAssembly {
    class Exception {}
}

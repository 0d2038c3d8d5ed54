import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const types = { ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml" };

/** The plainest of hosts, on loopback: files under a subfolder, with a type and no other header. */
export async function serve(folder) {
    const site = { tamper: (_path, bytes) => bytes };
    const server = createServer(async (request, response) => {
        const path = new URL(request.url, "http://127.0.0.1").pathname.replace(/\/$/, "/index.html");
        const bytes = await readFile(join(folder, path.replace("/course/lab/", ""))).catch(() => null);
        const sent = await site.tamper(path, bytes);
        response.writeHead(sent ? 200 : 404, { "Content-Type": types[extname(path)] ?? "application/octet-stream" });
        response.end(sent);
    });
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    site.address = `http://127.0.0.1:${server.address().port}/course/lab/`;
    site.close = () => server.close().closeAllConnections();
    return site;
}

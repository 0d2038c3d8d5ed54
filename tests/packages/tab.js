import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer from "puppeteer-core";

const onPath = (program) => execFileSync("which", [program], { encoding: "utf8" }).trim();

/** `name` is chromium or firefox. Neither uses a GPU, or reaches out for updates. */
export function launch(name, downloads) {
    if (name === "firefox") {
        return puppeteer.launch({
            browser: "firefox",
            executablePath: onPath("firefox-esr"),
            extraPrefsFirefox: { "browser.download.dir": downloads, "browser.download.folderList": 2 },
        });
    }
    const args = [
        "--disable-gpu",
        "--disable-quic",
        "--disable-component-update",
        "--host-resolver-rules=MAP *.test 127.0.0.1",
    ];
    return puppeteer.launch({
        executablePath: onPath("chromium"),
        args: process.getuid() === 0 ? [...args, "--no-sandbox"] : args,
        downloadBehavior: { policy: "allow", downloadPath: downloads },
    });
}

/** Returns what `look` gives, once that is true. */
export async function until(look, what) {
    for (const end = Date.now() + Number(process.env.PATIENCE_MS ?? 60_000); Date.now() < end; await sleep(50)) {
        const found = await look();
        if (found) {
            return found;
        }
    }
    throw new Error(`Waited in vain for ${what}`);
}

export const centreOf = (item) => [item.x + item.width / 2, item.y + item.height / 2];

/** A page with the program in it. It finds things by what a screen reader is told, and works them with real input. */
export class Tab {
    /** What went wrong in the page, and where it has asked for anything. */
    errors = [];
    requests = [];

    static async open(browser, viewport = {}) {
        const tab = new Tab();
        tab.page = await browser.newPage();
        tab.content = tab.page.mainFrame();
        await tab.page.setViewport({ width: 1366, height: 650, ...viewport });
        tab.page.on("pageerror", (error) => tab.errors.push(String(error)));
        tab.page.on("request", (request) => tab.requests.push(request.url()));
        return tab;
    }

    async go(address) {
        await this.page.goto(address);
        await this.started();
    }

    async reload() {
        await this.page.reload();
        await this.started();
    }

    started() {
        return until(() => this.content.evaluate(() => document.getElementById("cover").hidden), "the first frame");
    }

    items() {
        return this.content.evaluate(() => window.describeOffsetLab());
    }

    /** Text is a whole name, and a pattern may match a name or a value. */
    async all(wanted) {
        const matches = ({ name, value }) => (wanted.test ? wanted.test(name) || wanted.test(value) : name === wanted);
        return (await this.items()).filter(matches);
    }

    find(wanted) {
        return until(async () => (await this.all(wanted)).at(0), wanted);
    }

    gone(wanted) {
        return until(async () => (await this.all(wanted)).length === 0, `${wanted} to go`);
    }

    async click(wanted, role = "Button") {
        const item = await until(async () => (await this.all(wanted)).find((each) => each.role === role), wanted);
        await this.page.mouse.move(...centreOf(item));
        await this.frame();
        await this.page.mouse.click(...centreOf(item));
        await this.frame();
    }

    async menu(...path) {
        for (const entry of path) {
            await this.click(entry, "MenuItem");
        }
    }

    /** As in "Control+s". */
    async press(chord) {
        const [key, ...held] = chord.split("+").reverse();
        for (const modifier of held) {
            await this.page.keyboard.down(modifier);
        }
        await this.page.keyboard.press(key);
        for (const modifier of held) {
            await this.page.keyboard.up(modifier);
        }
        await this.frame();
    }

    frame() {
        return this.content.evaluate(
            () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
        );
    }
}

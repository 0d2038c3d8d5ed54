import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before, beforeEach, describe, test } from "node:test";
import { serve } from "./site.js";
import { centreOf, launch, Tab, until } from "./tab.js";

const { BROWSER, PROGRAM, SITE, TRIAL } = process.env;
const downloads = join(TRIAL, BROWSER);
const onlyChromium = { skip: BROWSER !== "chromium" };
const flag = "Bookmark of analytics on orders partition 2";

let browser;
let site;
let tabs;

async function blankTab(viewport) {
    const tab = await Tab.open(browser, viewport);
    tabs.push(tab);
    // No script can work Chromium's dialog, so files go the way that they do in other browsers.
    await tab.page.evaluateOnNewDocument(() => void (window.showSaveFilePicker = undefined));
    return tab;
}

async function openTab(fragment = "", viewport = {}) {
    const tab = await blankTab(viewport);
    await tab.go(site.address + fragment);
    return tab;
}

/** The opening scene, paused once there is something to drag back over. */
async function openShop(viewport) {
    const tab = await openTab("", viewport);
    await until(async () => Number((await tab.find(flag)).value.match(/committed (\d+)/)?.[1]) >= 2, "a commit");
    const place = centreOf(await tab.find("Pause"));
    await (viewport?.hasTouch ? tab.page.touchscreen.tap(...place) : tab.page.mouse.click(...place));
    await tab.find("Play");
    return tab;
}

async function crashedShop() {
    const tab = await openShop();
    await tab.click("Crash");
    await tab.find("Restart");
    return tab;
}

/** The clock and every bookmark. */
async function momentOf(tab) {
    return (await tab.all(/^\d\d:\d\d\.\d$|^Bookmark of/)).map((item) => item.name + item.value);
}

/** From the flag to where it would stand at offset 0. */
async function dragOf(tab) {
    const [x, y] = centreOf(await tab.find(flag));
    return [x, y, (await tab.find("Offset 0 of orders partition 2")).x + 8];
}

async function downloaded(name) {
    const path = join(downloads, name);
    await until(() => existsSync(path) && readFileSync(path).length > 0 && readdirSync(downloads).length === 1, name);
    const bytes = readFileSync(path);
    rmSync(path);
    return bytes;
}

async function pick(tab, path, open) {
    const [chooser] = await Promise.all([tab.page.waitForFileChooser(), open()]);
    await chooser.accept([path]);
}

const cover = (tab) => tab.page.$eval("#cover", (element) => element.innerText);

describe(BROWSER, () => {
    before(async () => {
        rmSync(downloads, { recursive: true, force: true });
        mkdirSync(downloads);
        browser = await launch(BROWSER, downloads);
    });
    after(() => browser.close());

    // Each has a port of its own, and so storage of its own.
    beforeEach(async () => {
        site = await serve(SITE);
        tabs = [];
    });
    afterEach(async (context) => {
        for (const tab of tabs.filter((each) => !each.page.isClosed())) {
            await tab.page.bringToFront();
            await tab.page.screenshot({ path: join(TRIAL, `${BROWSER} ${context.name} ${tabs.indexOf(tab)}.png`) });
            await tab.page.close();
        }
        site.close();
        assert.deepEqual(
            tabs.flatMap((tab) => tab.errors),
            [],
        );
        const isForeign = (url) => !url.startsWith(site.address) && !/^(data|blob):/.test(url);
        assert.deepEqual(tabs.flatMap((tab) => tab.requests).filter(isForeign), []);
    });

    test("a consumer crashes and restarts, and a flag is dragged", async () => {
        const tab = await crashedShop();
        await tab.click("Restart");
        await tab.gone("Restart");
        const [x, y, to] = await dragOf(tab);
        await tab.page.mouse.move(x, y);
        await tab.page.mouse.down();
        await tab.page.mouse.move(to, y, { steps: 8 });
        await tab.page.mouse.up();
        await tab.find(/bookmark of analytics on P2 .*move.* to 0\b|analytics.*moved.* 0\b/);
        for (const [key, sign] of [
            ["1", /^its memory/],
            ["3", /^Map of/],
        ]) {
            await tab.press(key);
            await tab.find(sign);
        }
    });

    test("a flag is dragged by touch, on a sharp screen", async () => {
        const tab = await openShop({ deviceScaleFactor: 2, hasTouch: true });
        const [x, y, to] = await dragOf(tab);
        const finger = await tab.page.touchscreen.touchStart(x, y);
        for (let step = 1; step <= 8; ++step) {
            await finger.move(x + ((to - x) * step) / 8, y);
            await tab.frame();
        }
        await finger.end();
        await tab.find(/bookmark of analytics on P2 .*move.* to 0\b|analytics.*moved.* 0\b/);
        assert.equal(await tab.page.evaluate(() => document.activeElement.inputMode), "none");
        assert.deepEqual(await tab.page.$eval("#screen >>> canvas", (it) => [it.width, it.height]), [2732, 1300]);
    });

    test("touch still works after the system has taken a finger away", onlyChromium, async () => {
        const tab = await openTab("", { hasTouch: true });
        const system = await tab.page.createCDPSession();
        await system.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: 700, y: 100 }] });
        await system.send("Input.dispatchTouchEvent", { type: "touchCancel", touchPoints: [] });
        await tab.page.touchscreen.tap(...centreOf(await tab.find("Crash")));
        await tab.find("Restart");
    });

    test("a lesson is finished, and progress and preferences survive a reload", async () => {
        const tab = await openTab();
        await tab.menu("View", "Theme", "Dark");
        await tab.click("New to Kafka? Start here");
        await tab.find("Lesson");
        while (!tab.page.url().includes("step=3")) {
            await tab.press("PageDown");
        }
        await tab.reload();
        await tab.find(/^3 \/ \d+/);
        await until(async () => (await tab.press("PageDown"), (await tab.all("Lesson")).length === 0), "the end");
        // As some course systems do to their whole site.
        await tab.page.evaluate(() => localStorage.clear());
        await tab.reload();
        await tab.menu("Lessons", "Export progress as CSV…");
        assert.match(String(await downloaded("progress.csv")), /00-start-here.*"done"/);
        const red = await tab.page.$eval(
            "#screen >>> canvas",
            (it) => it.getContext("2d").getImageData(2, 300, 1, 1).data[0],
        );
        assert.ok(red < 64, "the theme is still dark");
    });

    test("two tabs both keep their progress", async () => {
        const first = await openTab("#lesson=01-the-log&step=2&v=1");
        await (await openTab("#lesson=02-partitions&step=3&v=1")).find("Lesson");
        await first.page.bringToFront();
        await until(async () => (await first.press("PageDown"), first.page.url().includes("step=4")), "step 4");
        await first.reload();
        await first.menu("Lessons", "Export progress as CSV…");
        assert.match(
            String(await downloaded("progress.csv")),
            /01-the-log.*"started",4,.*\s+.*02-partitions.*"started",3,/,
        );
    });

    test("unsaved work survives a reload, and is no other tab's to take", async () => {
        const tab = await crashedShop();
        const moment = await momentOf(tab);
        await until(() => tab.page.evaluate(() => Object.keys(localStorage).join().includes("recovery")), "a copy");
        const other = await openTab();
        assert.deepEqual(await other.all("Restore it"), []);
        await other.page.close();
        await tab.page.bringToFront();
        await tab.reload();
        await tab.click("Restore it");
        await tab.find("Restart");
        assert.deepEqual(await momentOf(tab), moment);
    });

    test("work that was not wanted is not offered again, however often it was kept", async () => {
        const tab = await crashedShop();
        const copy = () =>
            tab.page.evaluate(() => Object.entries(localStorage).find(([key]) => /recovery/.test(key))?.[1]);
        await until(copy, "a copy");
        const first = await copy();
        await tab.click("Restart");
        await until(async () => (await copy()) !== first, "a second copy");
        await tab.menu("File", "First look");
        await tab.click("Don't save");
        await until(async () => !(await copy()), "the copy to go");
    });

    test("a scene is saved and reopened, here and on the desktop", async () => {
        const tab = await crashedShop();
        const moment = await momentOf(tab);
        await tab.press("Control+s");
        const path = join(TRIAL, "leçon 1.toml");
        writeFileSync(path, await downloaded("an-online-shop.toml"));
        await tab.click("It is there");
        assert.match(execFileSync(PROGRAM, ["run", path], { encoding: "utf8" }), /billing/);
        await tab.menu("File", "First look");
        await tab.gone(flag);
        await pick(tab, path, () => tab.press("Control+o"));
        await tab.find("Restart");
        assert.deepEqual(await momentOf(tab), moment);

        writeFileSync(path, "[[topic]]\nnam = 'orders'\n");
        await pick(tab, path, () => tab.menu("File", "Open…"));
        await tab.find(/\nleçon 1\.toml:\d/);
    });

    test("a dialog takes typing, and Enter presses its safe button", async () => {
        const tab = await crashedShop();
        await tab.menu("Edit", "Add a topic…");
        await tab.find("Add");
        assert.equal(await tab.page.evaluate(() => document.activeElement.inputMode), "text");
        await tab.page.keyboard.type("refundz");
        await tab.press("Backspace");
        await tab.page.keyboard.type("s");
        await tab.press("Enter");
        await tab.find("Partitions of refunds");
        await tab.menu("File", "First look");
        await tab.find("Don't save");
        await tab.press("Enter");
        assert.match(String(await downloaded("an-online-shop.toml")), /"refunds"/);
        await tab.click("It is there");
        await tab.gone(flag);
    });

    test("a teacher's folder of lessons is kept", onlyChromium, async () => {
        const folder = join(TRIAL, "Semaine é");
        mkdirSync(folder, { recursive: true });
        const lesson = readFileSync(join(TRIAL, "cases", "lessons-01-the-log.toml"), "utf8");
        writeFileSync(join(folder, "mine.toml"), lesson.replace('"The log"', '"My own log"'));
        const tab = await openTab();
        await tab.press("Control+l");
        await tab.click("Your own", "PageTab");
        await pick(tab, folder, () => tab.click(/folder/i));
        await tab.find(/My own log/);
        await tab.reload();
        await tab.press("Control+l");
        await tab.click("Your own", "PageTab");
        await tab.find(/My own log/);
    });

    test("Save writes again to the file that the dialog chose, unless that has changed", onlyChromium, async () => {
        const tab = await crashedShop();
        await tab.page.evaluate(async () => {
            window.file = await (await navigator.storage.getDirectory()).getFileHandle("mine.toml", { create: true });
            window.asked = 0;
            window.showSaveFilePicker = async () => {
                if (++window.asked !== 2) {
                    throw new DOMException("", "AbortError");
                }
                return window.file;
            };
        });
        const saved = () => tab.page.evaluate(async () => (await window.file.getFile()).text()).catch(() => "");
        await tab.press("Control+s");
        assert.match(await tab.page.title(), /\*/);
        await tab.press("Control+s");
        await until(async () => (await saved()).includes('"crash"'), "the first save");
        await tab.click("Restart");
        await tab.press("Control+s");
        await until(async () => (await saved()).includes('"start"'), "the second save");
        await tab.page.evaluate(async () => new Blob(["# Edited"]).stream().pipeTo(await window.file.createWritable()));
        await tab.press("Control+s");
        await until(() => tab.page.evaluate(() => window.asked === 3), "the dialog");
        assert.equal(await saved(), "# Edited");
    });

    test("a link leads to the same crash, and replaces nothing without asking", async () => {
        const teacher = await crashedShop();
        const moment = await momentOf(teacher);
        await teacher.menu("File", "Copy link…");
        const link = (await teacher.find(/#scene=/)).value;
        assert.ok(link.startsWith(site.address));

        const student = await blankTab();
        await student.go(link);
        await student.click("Restart");
        assert.deepEqual(await momentOf(student), moment);
        await student.page.evaluate(() => void (location.hash = "#lesson=02-partitions&step=2&v=1"));
        await student.click("Don't save");
        await student.find(/^2 \/ \d+/);
        await student.page.evaluate((cut) => void (location.href = cut), link.slice(0, -20));
        await student.find(/Its end is missing/);
        assert.match(student.page.url(), /#lesson=02-partitions&step=2&v=1$/);
    });

    test("Present, What if, the sweep and a challenge work", async () => {
        const tab = await crashedShop();
        await tab.click("Present");
        await until(() => tab.page.evaluate(() => document.fullscreenElement !== null), "full screen");
        await tab.page.evaluate(() => document.exitFullscreen());
        await tab.find("Present");
        await tab.click("What if…", "ButtonMenu");
        await tab.menu("Commit before or after processing");
        await tab.find("Run B");
        await tab.click("Close");
        await tab.gone("Run B");
        await tab.click("What if…", "ButtonMenu");
        await tab.menu("Crash at every moment");
        await tab.find(/^Each moment is a run of its own/);
        await tab.click("Save CSV…");
        assert.ok(String(await downloaded("crash-sweep.csv")).split("\n").length > 100);
        await tab.click("Close");

        const student = await openTab("#lesson=01-missing-history&v=1");
        await student.click("Run it");
        await until(
            async () => (await student.press("PageDown"), (await student.all("Try again")).length),
            "a verdict",
        );
    });

    test("every export arrives", async () => {
        const tab = await openTab("#lesson=01-the-log&step=3&v=1");
        await tab.menu("File", "Export", "This lesson's worksheet as PDF…");
        assert.match(String(await downloaded("01-the-log-worksheet.pdf")), /^%PDF[^]*%%EOF\s*$/);
        const shop = await openShop();
        for (const [entry, name, start] of [
            ["The stage alone as PNG…", ".png", /^.PNG/],
            ["The stage alone as SVG…", ".svg", /^<\?xml/],
            ["An animation as GIF…", ".gif", /^GIF89a/],
            ["The view as PNG…", ".png", /^.PNG/],
            ["The view as SVG…", ".svg", /^<\?xml/],
            ["Lag history as CSV…", "-lag.csv", /billing/],
            ["Events as CSV…", "-events.csv", /billing/],
        ]) {
            await shop.menu("File", "Export", entry);
            if (name === ".gif") {
                await shop.click("OK");
            }
            assert.match(String(await downloaded(`an-online-shop${name}`)), start);
        }
    });

    test("it works in another site's frame, on plain HTTP", onlyChromium, async () => {
        const tab = await blankTab();
        const course = site.address.replace("127.0.0.1", "course.test");
        site.address = site.address.replace("127.0.0.1", "files.test");
        const frame = `<iframe src="${site.address}" style="position: fixed; inset: 0; border: 0" width=1366 height=650>`;
        site.tamper = (path, bytes) => (path.endsWith("course.html") ? `<link rel=icon href=data:,>${frame}` : bytes);
        await tab.page.goto(`${course}course.html`);
        tab.requests.shift();
        tab.content = await tab.page.waitForFrame((each) => each.url() === site.address);
        await tab.started();
        assert.equal(await tab.content.evaluate(() => isSecureContext), false);
        await tab.click("Crash");
        await tab.menu("File", "Copy link…");
        await tab.find("Press Ctrl+C to copy the link.");
        await tab.click("Close");
        await tab.press("Control+s");
        assert.match(String(await downloaded("an-online-shop.toml")), /"crash"/);
    });

    test("it says so where storage is refused", async () => {
        const tab = await blankTab();
        await tab.page.evaluateOnNewDocument(() =>
            Object.defineProperty(window, "localStorage", {
                get() {
                    throw new DOMException("Access is denied", "SecurityError");
                },
            }),
        );
        await tab.go(site.address);
        await tab.find(/keep nothing/);
        await tab.click("OK");
        await tab.click("Crash");
        await tab.find("Restart");
    });

    test("it shows a bar while it loads, and says so if it cannot start", async () => {
        const tab = await blankTab();
        let sendHalf;
        site.tamper = (path, bytes) =>
            path.endsWith(".bin")
                ? new Promise((send) => (sendHalf = () => send(bytes.subarray(0, bytes.length / 2))))
                : bytes;
        await tab.page.goto(site.address, { waitUntil: "domcontentloaded" });
        await until(() => sendHalf, "the request");
        assert.ok(await tab.page.$eval("progress", (bar) => bar.checkVisibility() && bar.position === 0));
        sendHalf();
        await until(async () => /could not start/.test(await cover(tab)), "a message");
        assert.ok(Math.abs((await tab.page.$eval("progress", (bar) => bar.position)) - 0.5) < 0.01);

        site.tamper = (path, bytes) => (path.endsWith(".js") ? null : bytes);
        await tab.page.reload();
        await until(async () => /could not be loaded/.test(await cover(tab)), "a message");
        // Firefox reports the cut download too.
        tab.errors = tab.errors.filter((error) => !error.includes("ReadableStream"));
    });

    test("every case gives the desktop's report", async (context) => {
        const tab = await blankTab();
        site.tamper = (path, bytes) => (path.endsWith(".html") ? "<link rel=icon href=data:,>" : bytes);
        await tab.page.goto(site.address);
        await tab.page.evaluate(
            async (folder) => {
                const { fetchCode, instantiate } = await import(new URL(`${folder}/load.js`, location).href);
                const code = await fetchCode(() => {});
                window.report = async (name, bytes) => {
                    const out = [];
                    const program = await instantiate(code, { stdout: (byte) => out.push(byte), stderr: () => {} });
                    program.FS.writeFile(name, Uint8Array.from(bytes));
                    program.callMain(["run", name, "--json"]);
                    return new TextDecoder().decode(Uint8Array.from(out));
                };
            },
            readdirSync(SITE).find((name) => name.startsWith("program-")),
        );
        const cases = readdirSync(join(TRIAL, "cases")).filter((name) => name.endsWith(".toml"));
        assert.ok(cases.length > 0);
        for (const name of cases) {
            const path = join(TRIAL, "cases", name);
            const report = await tab.page.evaluate((...given) => window.report(...given), name, [
                ...readFileSync(path),
            ]);
            assert.equal(report, readFileSync(path.replace(/toml$/, "json"), "utf8"), name);
        }
        context.diagnostic(`${cases.length} cases`);
    });
});

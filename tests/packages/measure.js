// measure.js SITE prints the site's size, its time to the first frame and its frame rate, in Chromium without a GPU.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { serve } from "./site.js";
import { launch, Tab } from "./tab.js";

const folder = process.argv[2];
const mostBytes = 8e6;
/** A busy machine should not fail a package, so speed fails only at a third of its target. */
const slack = 3;
const median = (figures) => figures.toSorted((a, b) => a - b)[Math.floor(figures.length / 2)];

/** Runs in the page. The program draws only while something moves, so both the frames and the pictures are counted. */
function watchFrames(milliseconds) {
    const gaps = [];
    let pictures = 0;
    let drew = false;
    const put = CanvasRenderingContext2D.prototype.putImageData;
    CanvasRenderingContext2D.prototype.putImageData = function (...values) {
        drew = true;
        put.apply(this, values);
    };
    return new Promise((resolve) =>
        requestAnimationFrame((start) => {
            let last = start;
            const next = (now) => {
                gaps.push(now - last);
                pictures += drew ? 1 : 0;
                drew = false;
                last = now;
                return now - start < milliseconds ? requestAnimationFrame(next) : resolve({ gaps, pictures });
            };
            requestAnimationFrame(next);
        }),
    );
}

async function inFreshBrowser(viewport, work) {
    const browser = await launch("chromium", tmpdir());
    // Chromium is still setting itself up for a moment, which is no part of loading a page.
    await sleep(2000);
    const tab = await Tab.open(browser, viewport);
    await tab.go(site.address);
    const result = await work(tab);
    await browser.close();
    return result;
}

const site = await serve(folder);
const program = join(
    folder,
    readdirSync(folder).find((name) => name.startsWith("program-")),
);
const files = [join(folder, "index.html"), ...readdirSync(program).map((name) => join(program, name))];
const bytes = files.reduce((sum, file) => sum + readFileSync(file).length, 0);
console.log(`${basename(folder)}: ${(bytes / 1e6).toFixed(2)} MB to download`);
assert.ok(bytes <= mostBytes);

const starts = [];
for (let run = 0; run < 5; ++run) {
    starts.push(
        await inFreshBrowser({}, (tab) =>
            tab.page.evaluate(() => performance.getEntriesByName("first frame")[0].startTime),
        ),
    );
}
console.log(
    `First frame: median ${median(starts).toFixed(0)} ms, slowest ${Math.max(...starts).toFixed(0)} ms, of 5 with an empty cache`,
);
assert.ok(median(starts) <= 3000 * slack);

for (const deviceScaleFactor of [1, 2]) {
    const seconds = 30;
    const { gaps, pictures } = await inFreshBrowser({ deviceScaleFactor }, (tab) =>
        tab.page.evaluate(watchFrames, seconds * 1000),
    );
    const late = gaps.filter((gap) => gap > 25).length;
    console.log(
        `Pixel ratio ${deviceScaleFactor}: ${(gaps.length / seconds).toFixed(1)} frames a second, ` +
            `${(pictures / seconds).toFixed(1)} with a new picture; ${late} of ${gaps.length} late`,
    );
    assert.ok(gaps.length / seconds >= 60 / slack && pictures > 0);
}
site.close();

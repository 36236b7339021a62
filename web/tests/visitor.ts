// What a person can do on the site. Every test fails on a console error or a foreign request.

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test as base, expect, type Locator, type Page, type Route } from "@playwright/test";

/** The site lies in a folder of its host, as it may on anyone's. */
export const siteAddress = `http://127.0.0.1:${process.env.SITE_PORT}/some%20folder/`;

/** Marks a test of something that went wrong in release 1.1. */
export const mended = { tag: "@mended" };

export function flatRecipe(more = ""): string {
  const recipe = `version = 1\ncount = 400\n[ground]\nsize = [100, 100]\n[[class]]\nname = "oak"\n${more}`;
  return `recipe=${encodeURIComponent(recipe)}`;
}

/** Each page with little to draw. */
export const lightPages = {
  race: "count=100",
  scatter: flatRecipe(),
  boids: "count=100&paused=1",
  terrain: "size=8",
  plant: "steps=2",
  maze: "size=2,20",
  dungeon: "rooms=10",
};

let visits = 0;

export class Visitor {
  readonly status: Locator;
  readonly command: Locator;
  readonly canvas: Locator;

  constructor(
    readonly page: Page,
    /** For what is saved, and what the command writes. */
    readonly folder: string,
  ) {
    this.status = page.getByRole("status");
    this.command = page.locator("#command");
    this.canvas = page.locator("#stage canvas").first();
  }

  open(name: string, settings = ""): Promise<void> {
    return this.follow(`?page=${name}#version=2&${settings}`);
  }

  async follow(link: string, site = siteAddress): Promise<void> {
    // A change of the settings alone would load nothing.
    await this.page.goto(site + link.replace(/#|$/, `&visit=${++visits}$&`));
    await this.settled();
  }

  /** Waits for the picture, or for word that there is none. */
  async settled(): Promise<void> {
    const isDone = () => document.querySelector("[aria-busy=false], #stage > [role=alert]");
    await this.page.waitForFunction(isDone, null, { polling: 20 });
  }

  /** Runs a script before the page's or the worker's own, the first so many times that it loads. */
  prepare(file: "main.js" | "worker.js", script: string, times?: number): Promise<unknown> {
    const prepend = async (route: Route) => {
      const body = `{ ${script} }\n${await (await route.fetch()).text()}`;
      await route.fulfill({
        body,
        contentType: "text/javascript",
        headers: { "cache-control": "no-store" },
      });
    };
    return this.page.route(`**/${file}`, prepend, { times });
  }

  /** The first request that holds this text never ends. */
  stall(text: string): Promise<unknown> {
    const isIt = `JSON.stringify(event.data.request).includes(${JSON.stringify(text)})`;
    return this.prepare(
      "worker.js",
      `addEventListener("message", (event) => ${isIt} && event.stopImmediatePropagation());`,
      1,
    );
  }

  async drop(files: Record<string, string | Uint8Array>): Promise<void> {
    const contents = Object.entries(files).map(([name, bytes]) => [
      name,
      Buffer.from(bytes).toString("base64"),
    ]);
    await this.canvas.evaluate((canvas, all) => {
      const dataTransfer = new DataTransfer();
      for (const [name, text] of all) {
        const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
        dataTransfer.items.add(new File([bytes], name));
      }
      canvas.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, contents);
  }

  pick(label: string, name: string, contents: string | Uint8Array): Promise<void> {
    const file = { name, mimeType: "application/octet-stream", buffer: Buffer.from(contents) };
    return this.field(label).setInputFiles(file);
  }

  /** The rows of the CSV file that Scatter saves. */
  async savedRows(): Promise<string[][]> {
    const rows = (await this.save("CSV")).toString().trim().split("\n").slice(1);
    return rows.map((row) => row.split(","));
  }

  field(label: string): Locator {
    return this.page.getByLabel(label, { exact: true });
  }

  async type(label: string, text: string): Promise<void> {
    const box = this.page.getByRole("textbox", { name: new RegExp(`^${label}(, typed)?$`) }).last();
    await box.fill(text);
    await box.blur();
  }

  press(name: string): Promise<void> {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  messageBeside(label: string): Locator {
    return this.page.locator(".control", { has: this.field(label) }).getByRole("alert");
  }

  /** The address follows a change a little later, so poll this. */
  setting(name: string): string | null {
    return new URLSearchParams(new URL(this.page.url()).hash.slice(1)).get(name);
  }

  /** Between two places on the picture, each from 0 to 1 across and down. */
  async drag(from: number[], to: number[]): Promise<void> {
    const box = await this.canvas.boundingBox();
    if (!box) throw new Error("no picture");
    await this.page.mouse.move(box.x + from[0] * box.width, box.y + from[1] * box.height);
    await this.page.mouse.down();
    await this.page.mouse.move(box.x + to[0] * box.width, box.y + to[1] * box.height, { steps: 4 });
    await this.page.mouse.up();
  }

  /** A canvas's pixels as RGBA, once what is due has been drawn. */
  async pixels(canvas = this.canvas): Promise<Buffer> {
    const encoded = await canvas.evaluate(async (element: HTMLCanvasElement) => {
      await new Promise(requestAnimationFrame);
      const { width, height } = element;
      const pen = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
      pen?.drawImage(element, 0, 0);
      const reader = new FileReader();
      reader.readAsDataURL(new Blob([pen?.getImageData(0, 0, width, height).data ?? ""]));
      await new Promise((resolve) => reader.addEventListener("load", resolve));
      return String(reader.result).split(",")[1];
    });
    return Buffer.from(encoded, "base64");
  }

  /** Waits until the picture is, or is not, that one. */
  async expectPicture(pixels: Buffer, same = true): Promise<void> {
    await expect.poll(async () => pixels.equals(await this.pixels())).toBe(same);
  }

  async save(button: string): Promise<Buffer> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(button)]);
    await download.saveAs(join(this.folder, download.suggestedFilename()));
    return this.read(download.suggestedFilename());
  }

  read(name: string): Buffer {
    return readFileSync(join(this.folder, name));
  }

  /** Pastes text into a shell in the folder. Returns all that it prints. */
  shell(script: string): string {
    const PATH = `${dirname(process.env.BLUEBENCH ?? "")}:${process.env.PATH}`;
    const options = { cwd: this.folder, env: { ...process.env, PATH }, maxBuffer: 1 << 28 };
    return execFileSync("bash", ["-ec", `exec 2>&1\n${script}`], options).toString();
  }

  /** Runs the command that the page shows, for a scene's table in place of its picture. */
  async tableOfCommand(): Promise<string[]> {
    const command = (await this.command.innerText()).replace(/\w+\.(png|gif)$/, "table.csv");
    return this.shell(`${command} 2>/dev/null\ncat table.csv`).trim().split("\n").slice(1);
  }
}

/** The share of pixels whose red, green and blue pass the test. */
export function shareOf(
  pixels: Buffer,
  holds: (red: number, green: number, blue: number) => boolean,
): number {
  let count = 0;
  for (let at = 0; at < pixels.length; at += 4)
    count += holds(pixels[at], pixels[at + 1], pixels[at + 2]) ? 1 : 0;
  return (4 * count) / pixels.length;
}

/** The first two columns of a CSV file of points. */
export function pointsIn(csv: string): number[][] {
  return csv
    .trim()
    .split("\n")
    .slice(1)
    .map((row) => row.split(",").slice(0, 2).map(Number));
}

/** So that a picture can be read back, and costs less to draw in software. */
function keepPictures(): void {
  const { getContext } = HTMLCanvasElement.prototype;
  const options = { preserveDrawingBuffer: true, antialias: false };
  Object.assign(HTMLCanvasElement.prototype, {
    getContext(this: HTMLCanvasElement, kind: string) {
      return getContext.call(this, kind, options);
    },
  });
}

/** A new window costs more than most tests, so they share one. */
export const test = base.extend<{ visitor: Visitor }, { window: Page }>({
  window: [
    async ({ browser }, use) => {
      const page = await browser.newPage();
      await page.addInitScript(keepPictures);
      await use(page);
    },
    { scope: "worker" },
  ],
  page: async ({ window, viewport, actionTimeout }, use) => {
    window.setDefaultTimeout(actionTimeout);
    if (viewport) await window.setViewportSize(viewport);
    await use(window);
    await window.unrouteAll();
    for (const event of ["console", "pageerror", "dialog", "request", "download"]) {
      window.removeAllListeners(event);
    }
    await window.evaluate(() => sessionStorage.clear());
  },
  visitor: async ({ page }, use, info) => {
    const faults: string[] = [];
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("dialog", (dialog) => faults.push(`a dialog: ${dialog.message()}`));
    page.on("request", (request) => {
      const url = request.url().replace("//some", "/some");
      if (!url.startsWith("blob:") && !url.startsWith(siteAddress)) faults.push(`fetched ${url}`);
    });
    mkdirSync(info.outputDir, { recursive: true });
    await use(new Visitor(page, info.outputDir));
    expect(faults).toEqual([]);
  },
});

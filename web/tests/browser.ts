import { execSync } from "node:child_process";

function pathOf(program: string): string {
  return execSync(`command -v ${program}`).toString().trim();
}

export const chromium = {
  executablePath: process.env.CHROMIUM ?? pathOf("chromium"),
  args: ["--disable-quic"],
};

/** Playwright's own profile turns off updates and reports. With no names, it finds no other host. */
export const firefox = {
  executablePath: process.env.FIREFOX ?? pathOf("firefox-esr"),
  firefoxUserPrefs: {
    "network.dns.disabled": true,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": false,
    "toolkit.telemetry.enabled": false,
    "toolkit.telemetry.unified": false,
    "webgl.force-enabled": true,
    "dom.ipc.processPrelaunch.enabled": false,
  },
};

/** Runs inside the site's page. Hands requests to its worker, with no page between. */
export async function askWorker(requests: object[]): Promise<Record<string, unknown>[]> {
  const compiled = await WebAssembly.compile(await (await fetch("core.wasm")).arrayBuffer());
  const worker = new Worker("worker.js");
  const results = [];
  for (const request of requests) {
    worker.postMessage({ compiled, request, files: new Map() });
    results.push(
      await new Promise<Record<string, unknown>>((resolve) => {
        worker.onmessage = ({ data }) => "stage" in data || resolve(data.result ?? data);
      }),
    );
  }
  worker.terminate();
  return results;
}

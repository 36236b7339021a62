// Opens the page that the address names. Each is loaded only when it is wanted.

import { find, html } from "./dom";
import { type Progress, Runner } from "./runner";

const pages = new Map<string, () => Promise<{ open(runner: Runner): Promise<void> }>>([
  ["Race", () => import("./race/page")],
  ["Scatter", () => import("./scatter/page")],
  ["Boids", () => import("./boids/page")],
  ["Terrain", () => import("./terrain/page")],
  ["Plant", () => import("./plant/page")],
  ["Maze", () => import("./maze/page")],
  ["Dungeon", () => import("./dungeon/page")],
]);

const progress: Progress = {
  show(stage, share) {
    find("#work").hidden = false;
    find("#stage-name").textContent = stage;
    if (share === undefined) find("#work progress").removeAttribute("value");
    else find<HTMLProgressElement>("#work progress").value = share;
  },
  hide() {
    find("#work").hidden = true;
  },
};

/** Not compileStreaming, which fails on a host that does not know the file's type. */
async function compileCore(): Promise<WebAssembly.Module> {
  const response = await fetch("core.wasm");
  if (!response.ok) throw new Error(`core.wasm could not be loaded: status ${response.status}.`);
  const bytes = await response.arrayBuffer();
  return WebAssembly.compile(bytes).catch(() => {
    throw new Error("This browser cannot run the playground: it needs WebAssembly with SIMD.");
  });
}

async function start(): Promise<void> {
  const wanted = (new URLSearchParams(location.search).get("page") ?? "race").toLowerCase();
  for (const title of pages.keys()) {
    const link = html("a", { href: `?page=${title.toLowerCase()}` }, title);
    if (title.toLowerCase() === wanted) link.setAttribute("aria-current", "page");
    find("nav").append(link);
  }
  const [title, load] = [...pages].find(([name]) => name.toLowerCase() === wanted) ?? [];
  if (!title || !load) throw new Error(`There is no page '${wanted}'. Pick one from the top.`);
  find("h1").textContent = title;
  document.title = `${title} · BlueBench`;
  find<HTMLAnchorElement>("#reset").href = `?page=${wanted}`;

  find("#status").textContent = "Loading.";
  const [compiled, page] = await Promise.all([compileCore(), load()]);
  find("#status").textContent = "";
  await page.open(new Runner(compiled, progress));
}

start().catch((error: Error) => {
  find("#status").textContent = "";
  find("#stage").replaceChildren(html("p", { role: "alert" }, error.message));
});

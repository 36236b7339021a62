// Times the chosen curves, and fits an exponent to each.

import { button, counted, html } from "../dom";
import type { Page } from "../page";
import type { Request } from "../runner";
import { allCurves, type Catalog, type Curve, curveOf, exponentOf, Runs, rounds } from "./curves";
import type { RaceView } from "./page";
import { drawPlot } from "./plot";

const colours = "#20242c #1f5fbf #d9620f #1b8a5a #a0408f #8a6d00 #0e8a9c #c0293b".split(" ");

interface Timing extends Request {
  /** The key of its runs. */
  curve: string;
  round: number;
  settings: { count: string; method: string; index?: string; seed: string };
}

/** A suite of these curves at these sizes, and the figure of its results. */
function commandOf(curves: [Curve, number[]][], seed: string): string {
  if (curves.length === 0) return "";
  const cases = curves.map(
    ([{ method, index = "winner" }, counts]) =>
      `[[cases]]\nworkload = "sample"\nmethod = "${method}"\nindex = "${index}"\nn = [${counts.join(", ")}]\nseed = ${/^-?\d+$/.test(seed) ? Number(seed) : JSON.stringify(seed)}\n`,
  );
  const series = curves.map(
    ([{ method, index, label }]) =>
      ` --series 'method=${method}${index ? ` index=${index}` : ""}' --label '${label}'`,
  );
  return `cat > race.toml <<'END'
version = 2
repetitions = ${rounds}
count_work = false
${cases.join("")}END
bluebench run race.toml -o race
bluebench figure race${series.join("")} --exponents --slope 1,2,3 -o race.png`;
}

export function openTiming(page: Page, catalog: Catalog): RaceView {
  const { settings, panel } = page;
  const picture = html("div", { class: "centred" });
  const list = html("ul", { class: "curves" });
  const known = allCurves(catalog);
  const runs = new Runs();
  const colourOf = new Map<string, string>();
  let isStopped = false;

  const names = (): string[] => [...new Set(settings.get("curves").split(","))].filter(Boolean);
  const chosen = (): Curve[] => names().flatMap((name) => known.filter((one) => one.name === name));
  const keyOf = ({ name }: Curve): string => `${name} ${settings.get("seed")}`;

  /** The curves grow together, and then each N is timed again. */
  const due = (): Timing | undefined => {
    const all = chosen().flatMap((curve) =>
      runs.of(keyOf(curve)).map(([count, { length: round }]) => ({ curve, count, round })),
    );
    const [first] = all.sort((a, b) => a.round - b.round || a.count - b.count);
    if (!first || first.round >= rounds) return undefined;
    const { curve, count, round } = first;
    const { method, index } = curve;
    const asked = { count: String(count), method, index, seed: settings.get("seed") };
    return { job: "timeSample", curve: keyOf(curve), round, settings: asked };
  };

  const draw = (): void => {
    if (!picture.isConnected) return;
    const lines = chosen().map((curve) => {
      const times = runs.times(keyOf(curve));
      const isSteady = runs.of(keyOf(curve)).every(([, seconds]) => seconds.length > 1);
      const exponent = isSteady ? exponentOf(times) : undefined;
      return { name: curve.label, colour: colourOf.get(curve.name) ?? "", times, exponent };
    });
    drawPlot(picture, lines);
    const next = due();
    stop.textContent = isStopped ? "Go on" : "Stop";
    stop.disabled = !next;
    if (isStopped && next) page.tell("Stopped.");
    else if (next) {
      const { method, count } = next.settings;
      page.tell(`Round ${next.round + 1} of ${rounds}: ${method}, ${counted(+count)} points.`);
    } else
      page.tell(lines.length ? "Done. The steeper a line, the worse it grows." : "Add a curve.");
  };
  const setStopped = (value: boolean): void => {
    isStopped = value;
    page.update();
    draw();
  };
  const stop = button("Stop", () => (isStopped ? setStopped(false) : page.cancel()));
  new ResizeObserver(draw).observe(picture);

  const controls = panel.group("Time it in this browser");
  panel.help(
    "Both axes are logarithmic, so a line's slope is its exponent: at N³, twice the points take eight times as long. With no index, 5N candidates each measure N points, N times over. An index takes away one N, and a method that never draws hopeless candidates takes away another. Costs that grow more slowly still count at these sizes, so a fitted exponent can fall short.",
  );
  panel.append(list);
  panel.buttons(
    stop,
    button("Start again", () => {
      runs.clear();
      setStopped(false);
    }),
  );
  const summary = html("p", { class: "help" });
  const method = (): Catalog["methods"][number] | undefined =>
    catalog.methods.find(({ name }) => name === settings.get("method"));
  panel.choice(
    "Method",
    settings.value("method"),
    catalog.methods.map(({ name }) => name),
  );
  panel.append(summary);
  panel.showIf(
    () => Boolean(method()?.asksIndex),
    panel.choice("On the index", settings.value("index"), catalog.indexes),
  );
  panel.buttons(
    button("Add this curve", () => {
      const added = curveOf(catalog, settings.get("method"), settings.get("index"));
      settings.set({ curves: [...new Set([...names(), added])].join() });
    }),
  );
  settings.watch(["method"], () => {
    const asks = method()?.asksIndex ? "" : " It asks no index.";
    summary.textContent = method() ? `${method()?.name}: ${method()?.summary}.${asks}` : "";
  });

  const rowOf = ({ name, label, summary }: Curve): HTMLElement => {
    // A curve keeps its colour while others come and go.
    const taken = names().map((other) => colourOf.get(other));
    const colour = colourOf.get(name) ?? colours.find((free) => !taken.includes(free));
    colourOf.set(name, colour ?? colours[colourOf.size % colours.length]);
    const others = names().filter((other) => other !== name);
    const remove = button("×", () => settings.set({ curves: others.join() }));
    remove.setAttribute("aria-label", `Remove ${label}`);
    const title = html("b", {}, label);
    title.style.color = colourOf.get(name) ?? "";
    return html("li", {}, html("span", {}, title, `: ${summary}.`), remove);
  };
  settings.watch(["curves", "seed"], () => {
    const unknown = names().filter((name) => !known.some((curve) => curve.name === name));
    panel.setFault("curves", unknown.length > 0 ? `there is no curve '${unknown[0]}'` : "");
    for (const name of colourOf.keys()) if (!names().includes(name)) colourOf.delete(name);
    list.replaceChildren(...chosen().map(rowOf));
    isStopped = false;
    draw();
  });

  return {
    picture,
    controls,
    enter: draw,
    request: () => (isStopped ? undefined : due()),
    command: () =>
      commandOf(
        chosen().map((curve) => {
          const counts = runs.times(keyOf(curve)).map(([count]) => count);
          return [curve, counts.length > 0 ? counts : [runs.of(keyOf(curve))[0][0]]];
        }),
        settings.get("seed"),
      ),
    show({ seconds }: { seconds: number }, request: Timing) {
      runs.add(request.curve, Number(request.settings.count), seconds);
      page.update();
      draw();
    },
    onCancel: () => setStopped(true),
  };
}

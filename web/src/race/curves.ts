// A curve is the time of one method on one index, at doubling N. It is named as in plain-grid.

export interface Catalog {
  indexes: string[];
  methods: { name: string; summary: string; asksIndex: boolean }[];
  winner: string;
  fastest: string;
}

export interface Curve {
  name: string;
  method: string;
  /** None if the method asks none. */
  index?: string;
  label: string;
  summary: string;
}

export type Times = [count: number, seconds: number][];

const firstCount = 64;
const lastCount = 1 << 20;
/** A curve ends after a run this long, since its next may take eight times as much. */
const enoughSeconds = 0.4;
/** Other work only ever adds time, and so does code that the browser has not yet optimised. */
export const rounds = 3;

export function curveOf(catalog: Catalog, method: string, index: string): string {
  const asksIndex = catalog.methods.find(({ name }) => name === method)?.asksIndex;
  return asksIndex ? `${method}-${index}` : method;
}

export function allCurves(catalog: Catalog): Curve[] {
  return catalog.methods.flatMap(({ name: method, summary, asksIndex }) =>
    (asksIndex ? catalog.indexes : [undefined]).map((index) => ({
      name: index ? `${method}-${index}` : method,
      method,
      index,
      label: !index ? method : index === "linear" ? `${method}, no index` : `${method} on ${index}`,
      summary,
    })),
  );
}

/** Every run that this tab has timed. They outlast a visit to another page. */
export class Runs {
  private readonly seconds: Record<string, number[]> = {};

  constructor() {
    try {
      this.seconds = JSON.parse(sessionStorage.getItem("bluebench-runs") ?? "{}");
    } catch {
      // Storage is turned off, so they last as long as the page.
    }
  }

  /** Of each N so far, and of the next if there is one, which has none yet. */
  of(curve: string): [count: number, seconds: number[]][] {
    const sizes: [number, number[]][] = [];
    for (let count = firstCount; count <= lastCount; count *= 2) {
      const seconds = this.seconds[`${curve} ${count}`] ?? [];
      sizes.push([count, seconds]);
      if (Math.min(...seconds) >= enoughSeconds) break;
    }
    return sizes;
  }

  /** The best at each N. */
  times(curve: string): Times {
    const timed = this.of(curve).filter(([, seconds]) => seconds.length > 0);
    return timed.map(([count, seconds]) => [count, Math.min(...seconds)]);
  }

  add(curve: string, count: number, seconds: number): void {
    const key = `${curve} ${count}`;
    this.seconds[key] = [...(this.seconds[key] ?? []), seconds];
    this.store();
  }

  clear(): void {
    for (const key of Object.keys(this.seconds)) delete this.seconds[key];
    this.store();
  }

  private store(): void {
    try {
      sessionStorage.setItem("bluebench-runs", JSON.stringify(this.seconds));
    } catch {
      // As above.
    }
  }
}

/** As the command fits it: by least squares on the logarithms, over the last tenfold of N. */
export function exponentOf(times: Times): number | undefined {
  const logs = times.slice(-4).map((pair) => pair.map(Math.log));
  if (logs.length < 3) return undefined;
  const middle = logs.reduce((sum, [x]) => sum + x, 0) / logs.length;
  const rise = logs.reduce((sum, [x, y]) => sum + (x - middle) * y, 0);
  return rise / logs.reduce((sum, [x]) => sum + (x - middle) ** 2, 0);
}

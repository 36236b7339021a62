// Hands requests to the worker. A static host cannot share memory with it, so the only way to stop
// a job is to end the worker and start another.

export interface Request {
  job: string;
  [part: string]: unknown;
}
export type Files = Map<string, Blob>;
export interface Refusal {
  error: string;
  setting?: string;
}
export interface ToWorker {
  compiled: WebAssembly.Module;
  request: Request;
  files: Files;
}
export type FromWorker = { result: unknown } | { crash: string } | { stage: string; share: number };

/** What the runner tells of work that has gone on for long enough to notice. */
export interface Progress {
  show(stage: string, share?: number): void;
  hide(): void;
}

interface Task {
  request: Request;
  /** A newer request replaces it, unless it is kept. */
  isKept: boolean;
  settle(result: unknown): void;
}

export function isRefusal(result: object): result is Refusal {
  return "error" in result;
}

/** A job that is younger may finish before a newer one starts, so that a slider shows its effect. */
const patienceMs = 400;

export class Runner {
  /** Finds the files that a request names. */
  filesOf = async (_request: Request): Promise<Files> => new Map();
  private worker?: Worker;
  private running?: Task;
  private waiting: Task[] = [];
  private isSlow = false;
  private timer = 0;

  constructor(
    private readonly compiled: WebAssembly.Module,
    private readonly progress: Progress,
  ) {}

  /** For a picture. Gives undefined if a newer such request replaced it, or it was cancelled. */
  runLatest<Result>(request: Request): Promise<Result | Refusal | undefined> {
    this.dismiss((task) => !task.isKept);
    return this.enqueue(request, false);
  }

  /** For what must not be lost, such as a file to save. Throws if it is refused or cancelled. */
  async run<Result extends object>(request: Request): Promise<Result> {
    const result = await this.enqueue<Result>(request, true);
    if (!result || isRefusal(result)) throw new Error(result?.error ?? "it was cancelled");
    return result;
  }

  cancel(): void {
    this.dismiss(() => true);
    if (this.running) this.abandon(undefined);
  }

  private enqueue<Result>(
    request: Request,
    isKept: boolean,
  ): Promise<Result | Refusal | undefined> {
    return new Promise((settle) => {
      this.waiting.push({ request, isKept, settle: settle as Task["settle"] });
      if (!this.running) this.finish(undefined);
      else if (this.isSlow && this.isOvertaken()) this.abandon(undefined);
    });
  }

  private dismiss(goes: (task: Task) => boolean): void {
    for (const task of this.waiting.filter(goes)) task.settle(undefined);
    this.waiting = this.waiting.filter((task) => !goes(task));
  }

  private isOvertaken(): boolean {
    return !this.running?.isKept && this.waiting.some((task) => !task.isKept);
  }

  private abandon(result: Refusal | undefined): void {
    if (this.worker) this.worker.onmessage = null;
    this.worker?.terminate();
    this.worker = undefined;
    this.finish(result);
  }

  /** Settles the running task, and starts the next. */
  private finish(result: unknown): void {
    clearTimeout(this.timer);
    this.isSlow = false;
    this.progress.hide();
    this.running?.settle(result);
    this.running = this.waiting.shift();
    if (this.running) this.start(this.running);
  }

  private async start(task: Task): Promise<void> {
    this.timer = window.setTimeout(() => {
      this.isSlow = true;
      if (this.isOvertaken()) this.abandon(undefined);
      else this.progress.show("working");
    }, patienceMs);
    const { request } = task;
    const files = await this.filesOf(request);
    if (task !== this.running) return;
    this.worker ??= this.hire();
    this.worker.postMessage({ compiled: this.compiled, request, files } satisfies ToWorker);
  }

  private hire(): Worker {
    const worker = new Worker("worker.js");
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if ("result" in data) this.finish(data.result);
      else if ("crash" in data) this.abandon({ error: `the work stopped: ${data.crash}` });
      else if (this.isSlow) this.progress.show(data.stage, data.share);
    };
    worker.onerror = () => this.abandon({ error: "the worker could not be started" });
    return worker;
  }
}

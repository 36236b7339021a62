// Runs the C++ jobs (native/jobs.hpp), one request at a time.

import createCore, { type Core } from "bluebench-core";
import { load as readTags } from "exifreader";
import type { FromWorker, ToWorker } from "./runner";

const typedArrays = {
  Uint8: Uint8Array,
  Uint32: Uint32Array,
  Float32: Float32Array,
  Float64: Float64Array,
};
interface Lent {
  typedArray?: keyof typeof typedArrays;
  address: number;
  bytes: number;
}

/** It holds one request's files, so that none can stand in for another's. */
const folder = "/request";
let loading: Promise<Core> | undefined;
let lastProgress = 0;

function reply(message: FromWorker, transfer: ArrayBuffer[] = []): void {
  postMessage(message, { transfer });
}

function crash(error: unknown): void {
  reply({ crash: String(error) });
}

function load(compiled: WebAssembly.Module): Promise<Core> {
  return createCore({
    instantiateWasm(imports, receive) {
      WebAssembly.instantiate(compiled, imports).then(receive, crash);
      return {};
    },
    onProgress(stage, share) {
      if (performance.now() > lastProgress + 50) {
        lastProgress = performance.now();
        reply({ stage, share });
      }
    },
    orientationOf(image) {
      try {
        return Number(readTags(image.buffer).Orientation?.value ?? 1);
      } catch {
        return 1; // a format without tags
      }
    },
  });
}

function remove(core: Core, path: string): void {
  if (core.FS.isDir(core.FS.stat(path).mode)) {
    for (const name of core.FS.readdir(path)) {
      if (name !== "." && name !== "..") remove(core, `${path}/${name}`);
    }
    core.FS.rmdir(path);
  } else {
    core.FS.unlink(path);
  }
}

async function answer({ compiled, request, files }: ToWorker): Promise<void> {
  loading ??= load(compiled);
  const core = await loading;
  core.FS.mkdir(folder);
  core.FS.chdir(folder);
  for (const [name, file] of files) {
    core.FS.createPath(folder, name.replace(/[^/]*$/, ""));
    core.FS.writeFile(`${folder}/${name}`, new Uint8Array(await file.arrayBuffer()), {
      canOwn: true,
    });
  }
  const asked = core.allocateUTF8(JSON.stringify(request));
  const text = core.UTF8ToString(core._answer_request(asked));
  core._free(asked);
  core.FS.chdir("/");
  remove(core, folder);

  const buffers: ArrayBuffer[] = [];
  const result: unknown = JSON.parse(text, (_key, value: Lent | null) => {
    if (!value?.typedArray) return value;
    const { buffer } = core.HEAPU8.slice(value.address, value.address + value.bytes);
    buffers.push(buffer);
    return new typedArrays[value.typedArray](buffer);
  });
  reply({ result }, buffers);
}

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  answer(data).catch(crash);
});

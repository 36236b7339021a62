// What is dropped or picked, with each zip opened; and the zip that is saved.

import { strToU8, unzipSync, zipSync } from "fflate";
import type { Files } from "../runner";
import { tidy } from "./folder";
import type { Bytes } from "./store";

/** Contents by path. */
export type Bundle = Map<string, Bytes>;

const mostBytes = 256 << 20;
const mostFiles = 500;

/** Undefined if it is not UTF-8. */
export function decoded(bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** Throws an Error that names the cause. */
export async function unpacked(files: File[]): Promise<Bundle> {
  const bundle: Bundle = new Map();
  let total = 0;
  const weigh = (bytes: number): boolean => {
    total += bytes;
    if (total > mostBytes) throw new Error("the limit here is 256 MB; the command takes more");
    return bytes > 0;
  };
  const add = (name: string, bytes: Bytes): void => {
    const path = tidy(name).normalize();
    if (bundle.has(path)) throw new Error(`two of these files are called '${path}'`);
    if (bundle.set(path, bytes).size > mostFiles) throw new Error("the limit here is 500 files");
  };
  for (const file of files) {
    weigh(file.size);
    const bytes = new Uint8Array(await file.arrayBuffer());
    if (!/\.zip$/i.test(file.name)) {
      add(file.name, bytes);
      continue;
    }
    const entries = unzipSync(bytes, {
      filter: ({ name, originalSize }) => !name.startsWith("__MACOSX") && weigh(originalSize),
    });
    for (const [name, entry] of Object.entries(entries)) {
      // Many zips hold UTF-8 names without saying so, and those come as Latin-1.
      const mended = /^[ -ÿ]*$/.test(name) ? decoded(strToU8(name, true)) : undefined;
      add(mended ?? name, entry as Bytes);
    }
  }
  if (bundle.size === 0) throw new Error("there is nothing in it");
  return bundle;
}

export async function zipOf(files: Files): Promise<BlobPart> {
  const entries: Record<string, Uint8Array> = {};
  for (const [path, file] of files) entries[path] = new Uint8Array(await file.arrayBuffer());
  // Marked as made on Unix, or unzip would read the names as those of MS-DOS.
  return zipSync(entries, { level: 0, os: 3, attrs: 0o100644 << 16 }) as BlobPart;
}

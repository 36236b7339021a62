// A person's own files, kept in this browser under a hash of their contents.

import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex } from "@noble/hashes/utils";
import { clear, createStore, get, set } from "idb-keyval";

export type Bytes = Uint8Array<ArrayBuffer>;

const database = createStore("bluebench", "files");
const held = new Map<string, Blob>();

/** Not by crypto.subtle, which a page from a plain http: host does not get. */
export function hashOf(bytes: Bytes): string {
  return bytesToHex(sha256(bytes)).slice(0, 24);
}

/** False if the browser will not store it, and it lasts only as long as the page. */
export async function keep(hash: string, bytes: Bytes): Promise<boolean> {
  held.set(hash, new Blob([bytes]));
  try {
    await set(hash, bytes, database);
    return true;
  } catch {
    return false;
  }
}

export async function contentsOf(hash: string): Promise<Blob | undefined> {
  try {
    const bytes = held.has(hash) ? undefined : await get<Bytes>(hash, database);
    if (bytes) held.set(hash, new Blob([bytes]));
  } catch {
    // Storage is turned off.
  }
  return held.get(hash);
}

/** The open page keeps those that it has used. */
export function forgetAll(): Promise<void> {
  return clear(database);
}

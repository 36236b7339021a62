// What Emscripten writes from CMakeLists.txt.
declare module "bluebench-core" {
  export interface Core {
    HEAPU8: Uint8Array<ArrayBuffer>;
    FS: {
      writeFile(name: string, bytes: Uint8Array, options: { canOwn: boolean }): void;
      createPath(parent: string, folders: string): void;
      readdir(path: string): string[];
      stat(path: string): { mode: number };
      isDir(mode: number): boolean;
    } & Record<"mkdir" | "chdir" | "rmdir" | "unlink", (path: string) => void>;
    allocateUTF8(text: string): number;
    UTF8ToString(address: number): string;
    _answer_request(request: number): number;
    _free(address: number): void;
  }

  export default function createCore(hooks: {
    instantiateWasm(
      imports: WebAssembly.Imports,
      receive: (instance: WebAssembly.Instance) => void,
    ): object;
    onProgress(stage: string, share: number): void;
    orientationOf(image: Uint8Array<ArrayBuffer>): number;
  }): Promise<Core>;
}

declare module "*.glsl" {
  const source: string;
  export default source;
}

type Child = Node | string;
type Attributes = Record<string, string | number>;

function fill<Made extends Element>(made: Made, attributes: Attributes, children: Child[]): Made {
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** Children that are strings become text, never markup. */
export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag: string, attributes: Attributes = {}, ...children: Child[]): SVGElement {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** One that index.html is known to hold. */
export function find<Found extends HTMLElement>(selector: string): Found {
  return document.querySelector(selector) as Found;
}

export function button(label: string, action: () => void): HTMLButtonElement {
  const made = html("button", { type: "button" }, label);
  made.addEventListener("click", action);
  return made;
}

/** Setting the same text again would clear a selection, and be read out again. */
export function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export function penOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  return canvas.getContext("2d") as CanvasRenderingContext2D;
}

export function save(name: string, contents: BlobPart): void {
  const href = URL.createObjectURL(new Blob([contents]));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function rounded(value: number, decimals: number): number {
  return Number(value.toFixed(decimals));
}

export function counted(value: number): string {
  return value.toLocaleString("en");
}

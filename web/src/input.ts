// Mouse, touch and keys, reduced to what a picture needs.

export interface Gestures {
  /** One finger or the main button. `secondary` is another button, Shift, or two fingers. */
  drag(dx: number, dy: number, secondary: boolean, event: PointerEvent): void;
  press?(event: PointerEvent): void;
  /** What `press` began has become something else, such as a pinch. */
  abandon?(): void;
  release?(event: PointerEvent, wasTap: boolean): void;
  zoom?(factor: number): void;
}

export function onGestures(element: HTMLElement, gestures: Gestures): void {
  const pointers = new Map<number, PointerEvent>();
  let travel = 0;
  const apart = (a: PointerEvent, b: PointerEvent): number =>
    Math.max(1, Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY));

  element.addEventListener("pointerdown", (event) => {
    element.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
    const isPlain = pointers.size === 1 && event.button === 0 && !event.shiftKey;
    travel = isPlain ? 0 : Infinity;
    if (isPlain) gestures.press?.(event);
    else gestures.abandon?.();
  });
  element.addEventListener("pointermove", (event) => {
    const before = pointers.get(event.pointerId);
    if (!before) return;
    pointers.set(event.pointerId, event);
    const other = [...pointers.values()].find((pointer) => pointer !== event);
    if (other) gestures.zoom?.(apart(event, other) / apart(before, other));
    const dx = (event.clientX - before.clientX) / pointers.size;
    const dy = (event.clientY - before.clientY) / pointers.size;
    travel += Math.hypot(dx, dy);
    gestures.drag(dx, dy, travel === Infinity, event);
  });
  for (const type of ["pointerup", "pointercancel"] as const) {
    element.addEventListener(type, (event) => {
      if (type === "pointercancel") gestures.abandon?.();
      if (pointers.delete(event.pointerId) && pointers.size === 0) {
        gestures.release?.(event, travel < 6 && type === "pointerup");
      }
    });
  }
  element.addEventListener("contextmenu", (event) => event.preventDefault());
  element.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      gestures.zoom?.(Math.exp(-event.deltaY / 600));
    },
    { passive: false },
  );
}

/**
 * Keys by their place on the keyboard. Letters work wherever nothing is being typed, and other keys
 * only while no control has the focus. So a letter gives the focus to the picture.
 */
export function onKeys(actions: Record<string, (event: KeyboardEvent) => void>): void {
  addEventListener("keydown", (event) => {
    const owners = event.code.startsWith("Key")
      ? "[type=text], textarea, select"
      : "input, textarea, select, button, summary, a";
    const isTaken = (event.target as Element).matches(owners);
    if (isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
    if (Object.hasOwn(actions, event.code)) {
      event.preventDefault();
      document.querySelector<HTMLElement>(".scene")?.focus({ preventScroll: true });
      actions[event.code](event);
    }
  });
}

/** Calls `move` with a step to the right and a step up. */
export function onWasd(move: (right: number, up: number) => void): void {
  onKeys({
    KeyW: () => move(0, 1),
    KeyA: () => move(-1, 0),
    KeyS: () => move(0, -1),
    KeyD: () => move(1, 0),
  });
}

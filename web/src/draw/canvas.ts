// A WebGL canvas that fills the stage, and is drawn only when something has changed.

import * as three from "three";
import { html } from "../dom";

export class Canvas {
  readonly element: HTMLCanvasElement;
  readonly renderer: three.WebGLRenderer;
  private isDue = false;

  constructor(
    stage: HTMLElement,
    label: string,
    readonly draw: () => void,
  ) {
    this.element = html("canvas", {
      class: "scene",
      tabindex: 0,
      role: "img",
      "aria-label": label,
    });
    const context = this.element.getContext("webgl2", { antialias: true });
    if (!context) {
      throw new Error(
        "This page needs WebGL 2, which this browser lacks or has turned off. The Race page works without it.",
      );
    }
    this.renderer = new three.WebGLRenderer({ canvas: this.element, context });
    stage.append(this.element);
    const resize = (): void => {
      this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
      this.renderer.setSize(stage.clientWidth, Math.max(stage.clientHeight, 1), false);
      this.redraw();
    };
    resize();
    new ResizeObserver(resize).observe(stage);
    this.element.addEventListener("webglcontextrestored", () => {
      this.renderer.shadowMap.needsUpdate = true;
      this.redraw();
    });
  }

  get aspect(): number {
    return this.element.width / this.element.height;
  }

  redraw(): void {
    if (this.isDue) return;
    this.isDue = true;
    requestAnimationFrame(() => {
      this.isDue = false;
      this.draw();
    });
  }

  /** From -1 to 1 across the canvas, with y up. */
  placeOf(event: PointerEvent): three.Vector2 {
    const { left, top, width, height } = this.element.getBoundingClientRect();
    return new three.Vector2(
      (2 * (event.clientX - left)) / width - 1,
      1 - (2 * (event.clientY - top)) / height,
    );
  }
}

export const up = new three.Vector3(0, 0, 1);

/** A world under sky and sun. The sun is returned, for those who want shadows. */
export function light(world: three.Scene): three.DirectionalLight {
  const sky = new three.HemisphereLight(0xffffff, 0xaaa8ac, 2.1);
  sky.position.copy(up);
  const sun = new three.DirectionalLight(0xfff6e6, 1.6);
  sun.position.set(-0.45, -0.6, 0.9);
  world.add(sky, sun, sun.target);
  return sun;
}

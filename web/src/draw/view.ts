// A scene seen from outside, with a camera that the visitor turns and the address remembers.

import * as three from "three";
import { rounded } from "../dom";
import { onGestures, onKeys } from "../input";
import type { Page } from "../page";
import { numbersIn } from "../settings";
import { Canvas, light, up } from "./canvas";
import { eachInstance, Instances, type Scene } from "./instances";

const { clamp, degToRad } = three.MathUtils;

/** What the main button or one finger does, in place of turning the camera. */
export interface Tool {
  press?(event: PointerEvent): void;
  drag(dx: number, dy: number, event: PointerEvent): void;
  abandon?(): void;
  release(): void;
}

/** Degrees beyond the scene's own view, a magnification, and a shift in half heights. */
type Look = [turn: number, tilt: number, zoom: number, right: number, upward: number];
export const usualCamera = "0,0,1,0,0";

export class View {
  readonly world = new three.Scene();
  readonly camera = new three.OrthographicCamera();
  readonly canvas: Canvas;
  readonly instances: Instances;
  tool?: Tool;

  private readonly sun = light(this.world);
  private readonly sunward = this.sun.position.clone().normalize();
  private look: Look = [0, 0, 1, 0, 0];
  private framed = {
    azimuth: 0,
    elevation: 50,
    centre: new three.Vector3(),
    half: new three.Vector3(1, 1, 1),
  };

  constructor(
    private readonly page: Page,
    label: string,
    { shadows = true, roundness = 12 } = {},
  ) {
    const keys = "Arrow keys turn it, with Shift they move it, and plus and minus zoom.";
    this.canvas = new Canvas(page.stage, `${label} ${keys}`, () => this.draw());
    this.instances = new Instances(roundness);
    this.world.background = new three.Color("#f6f4ef");
    this.world.add(this.instances);
    this.camera.up.copy(up);
    this.canvas.renderer.shadowMap.enabled = this.sun.castShadow = shadows;
    this.canvas.renderer.shadowMap.autoUpdate = false;
    this.sun.shadow.mapSize.setScalar(screen.width * devicePixelRatio > 1000 ? 2048 : 1024);

    page.settings.watch(["camera"], () => {
      const look = numbersIn(page.settings.get("camera"), 5);
      const isUsable = look && look[2] > 0;
      page.panel.setFault(
        "camera",
        isUsable ? "" : `it takes five numbers, such as ${usualCamera}`,
      );
      if (isUsable) this.look = look as Look;
      this.canvas.redraw();
    });
    this.listen();
  }

  show(scene: Scene, origin?: three.Vector3): void {
    this.world.background = new three.Color(scene.background);
    this.instances.show(scene.instances, origin);
    this.canvas.renderer.shadowMap.needsUpdate = true;
    this.canvas.redraw();
  }

  /** Fits these scenes and these further points into the picture. */
  frame(scenes: Scene[], points: ArrayLike<number> = []): void {
    const { azimuth, elevation } = scenes[0];
    this.aim(new three.Vector3(), azimuth, elevation, 1);
    const toCamera = this.camera.quaternion.clone().invert();
    const extent = new three.Box3();
    const point = new three.Vector3();
    for (const scene of scenes) {
      eachInstance(scene.instances, ({ position, size, turn }) => {
        for (let corner = 0; corner < 8; corner++) {
          point.set(corner & 1, (corner >> 1) & 1, corner >> 2).subScalar(0.5);
          point.multiply(size).applyQuaternion(turn).add(position);
          extent.expandByPoint(point.applyQuaternion(toCamera));
        }
      });
    }
    for (let at = 0; at < points.length; at += 3) {
      extent.expandByPoint(point.fromArray(points, at).applyQuaternion(toCamera));
    }
    const centre = extent.getCenter(new three.Vector3()).applyQuaternion(this.camera.quaternion);
    const half = extent.getSize(new three.Vector3()).multiplyScalar(0.54);
    this.framed = { azimuth, elevation, centre, half };

    const radius = half.length();
    this.sun.target.position.copy(centre);
    this.sun.position.copy(centre).addScaledVector(this.sunward, radius);
    this.sun.shadow.normalBias = radius / 400;
    setLens(this.sun.shadow.camera, radius, radius, 2 * radius);
    this.canvas.redraw();
  }

  /** The way along the level ground that looks like that many pixels to the right and up. */
  groundStep(right: number, upward: number): three.Vector2 {
    const metres = (2 * this.camera.top) / this.canvas.element.clientHeight;
    const slant = Math.max(Math.sin(degToRad(this.elevation())), 0.2);
    const step = new three.Vector2(right, upward / slant).multiplyScalar(metres);
    return step.rotateAround(new three.Vector2(), degToRad(this.framed.azimuth + this.look[0]));
  }

  private elevation(): number {
    return clamp(this.framed.elevation + this.look[1], -89, 89);
  }

  private aim(target: three.Vector3, azimuth: number, elevation: number, distance: number): void {
    this.camera.position
      .set(0, -Math.cos(degToRad(elevation)), Math.sin(degToRad(elevation)))
      .applyAxisAngle(up, degToRad(azimuth))
      .multiplyScalar(distance)
      .add(target);
    this.camera.lookAt(target);
  }

  private draw(): void {
    const { azimuth, centre, half } = this.framed;
    const [turn, , zoom, right, upward] = this.look;
    const halfHeight = Math.max(half.y, half.x / this.canvas.aspect);
    this.aim(centre, azimuth + turn, this.elevation(), 2 * half.length());
    this.camera.translateX(-right * halfHeight).translateY(-upward * halfHeight);
    setLens(
      this.camera,
      (halfHeight * this.canvas.aspect) / zoom,
      halfHeight / zoom,
      4 * half.length(),
    );
    this.canvas.renderer.render(this.world, this.camera);
  }

  private change(look: Look): void {
    look[1] = clamp(look[1], -89 - this.framed.elevation, 89 - this.framed.elevation);
    look[2] = clamp(look[2], 0.3, 50);
    this.page.settings.set({ camera: look.map((part) => rounded(part, 3)).join(",") }, "camera");
  }

  /** By pixels, with y down. */
  private steer(dx: number, dy: number, shifts: boolean): void {
    const [turn, tilt, zoom, right, upward] = this.look;
    const pixel = 2 / this.canvas.element.clientHeight / zoom;
    this.change(
      shifts
        ? [turn, tilt, zoom, right + dx * pixel, upward - dy * pixel]
        : [(turn - dx / 3) % 360, tilt + dy / 3, zoom, right, upward],
    );
  }

  private listen(): void {
    const zoom = (factor: number): void => {
      const look: Look = [...this.look];
      look[2] *= factor;
      this.change(look);
    };
    onGestures(this.canvas.element, {
      press: (event) => this.tool?.press?.(event),
      drag: (dx, dy, secondary, event) =>
        this.tool && !secondary
          ? this.tool.drag(dx, dy, event)
          : this.steer(dx, dy, secondary && !this.tool),
      abandon: () => this.tool?.abandon?.(),
      release: () => this.tool?.release(),
      zoom,
    });
    onKeys({
      ArrowLeft: (event) => this.steer(-30, 0, event.shiftKey),
      ArrowRight: (event) => this.steer(30, 0, event.shiftKey),
      ArrowUp: (event) => this.steer(0, -30, event.shiftKey),
      ArrowDown: (event) => this.steer(0, 30, event.shiftKey),
      Equal: () => zoom(1.25),
      NumpadAdd: () => zoom(1.25),
      Minus: () => zoom(0.8),
      NumpadSubtract: () => zoom(0.8),
    });
  }
}

function setLens(camera: three.OrthographicCamera, right: number, top: number, far: number): void {
  Object.assign(camera, { left: -right, right, bottom: -top, top, near: 0, far });
  camera.updateProjectionMatrix();
}

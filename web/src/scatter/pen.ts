// Draws a line on the ground, by dragging or by keys, and shows it until it is lifted.

import * as three from "three";
import { up } from "../draw/canvas";
import type { Tool, View } from "../draw/view";
import { onKeys, onWasd } from "../input";
import type { Ground } from "./ground";

export class Pen implements Tool {
  private readonly marks = new three.Group();
  private readonly disc = new three.CircleGeometry(1, 24);
  private readonly ink = new three.MeshBasicMaterial({
    color: "#1f5fbf",
    opacity: 0.3,
    transparent: true,
    depthTest: false,
  });
  private readonly cursor = new three.Mesh(this.disc, this.ink);
  private line?: three.Vector3[];

  constructor(
    private readonly view: View,
    private readonly ground: Ground,
    private readonly radius: () => number,
    private readonly take: (line: three.Vector3[]) => void,
  ) {
    view.world.add(this.marks, this.cursor);
    this.cursor.visible = false;
    onWasd((right, upward) => {
      const step = view.groundStep(right, upward).setLength(ground.width / 25);
      this.moveByKey(step);
    });
    onKeys({ KeyE: () => this.toggle() });
  }

  press(event: PointerEvent): void {
    this.line = [];
    this.drag(0, 0, event);
  }

  drag(_dx: number, _dy: number, event: PointerEvent): void {
    const ray = new three.Raycaster();
    ray.setFromCamera(this.view.canvas.placeOf(event), this.view.camera);
    this.moveTo(ray);
  }

  release(): void {
    const line = this.line && [...this.line, this.cursor.position.clone()];
    const isOnGround = Boolean(this.line?.length);
    this.abandon();
    if (line && isOnGround) this.take(line);
  }

  abandon(): void {
    this.line = undefined;
    this.marks.clear();
    this.cursor.visible = false;
    this.view.canvas.redraw();
  }

  private toggle(): void {
    if (this.line) {
      this.release();
    } else if (this.view.tool === this) {
      this.line = [];
      this.moveByKey(new three.Vector2());
    }
  }

  private moveByKey(step: three.Vector2): void {
    const { size, width } = this.ground;
    if (this.view.tool !== this || !this.ground.visible) return;
    const from = this.cursor.visible ? this.cursor.position : size.clone().divideScalar(2);
    const above = new three.Vector3(from.x + step.x, from.y + step.y, size.z + width);
    this.moveTo(new three.Raycaster(above, up.clone().negate()));
  }

  private moveTo(ray: three.Raycaster): void {
    const place = ray.intersectObject(this.ground)[0]?.point;
    if (!place) return;
    this.cursor.visible = true;
    this.cursor.position.copy(place);
    this.cursor.scale.setScalar(this.radius());
    const last = this.line?.at(-1);
    if (this.line && (!last || last.distanceTo(place) > this.ground.width / 60)) {
      this.line.push(place);
      this.marks.add(this.cursor.clone());
    }
    this.view.canvas.redraw();
  }
}

// The maze in first person. Each portal is a window on the other layer, from the same viewpoint.

import * as three from "three";
import { Canvas, light, up } from "../draw/canvas";
import { Instances, type Scene } from "../draw/instances";
import { likesMotion, nextFrame } from "../player";

type Pair = [number, number];

export interface Wall {
  number: number;
  wooden: boolean;
  low: Pair;
  high: Pair;
}

export interface Sight {
  place: Pair;
  board: number;
  firstHeading: number;
  eyeHeight: number;
  here: Scene;
  /** The other layer, if a gate is near. */
  beyond?: Scene;
  gates: { centre: Pair; front: Pair }[];
  gateSize: Pair;
  ladder: boolean;
  ended: boolean;
  hint?: "end" | "ladder" | "portal";
}

/** Each costs one more drawing of the maze, so only the nearest are open. */
const openPortals = 3;

class Layer extends three.Scene {
  private readonly instances = new Instances(14);

  constructor() {
    super();
    light(this);
    this.add(this.instances);
  }

  show(scene: Scene): void {
    this.instances.show(scene.instances);
    this.background = new three.Color(scene.background);
    this.fog = new three.Fog(scene.background, 8, 36);
  }
}

/** A quad that shows whatever its target holds at the same pixels of the screen. */
class Portal extends three.Mesh<three.PlaneGeometry, three.ShaderMaterial> {
  readonly target = new three.WebGLRenderTarget(1, 1, { colorSpace: three.SRGBColorSpace });

  constructor() {
    super(
      new three.PlaneGeometry(),
      new three.ShaderMaterial({
        fragmentShader: `uniform sampler2D beyond;
          void main() {
            gl_FragColor = texelFetch(beyond, ivec2(gl_FragCoord.xy), 0);
            #include <colorspace_fragment>
          }`,
      }),
    );
    this.material.uniforms.beyond = { value: this.target.texture };
    this.up.copy(up);
  }
}

export class Eyes {
  readonly canvas: Canvas;
  private readonly camera = new three.PerspectiveCamera(70, 1, 0.02, 60);
  private readonly here = new Layer();
  private readonly beyond = new Layer();
  private readonly portals = Array.from({ length: openPortals }, () => new Portal());
  private sight?: Sight;
  private heading = 0;

  constructor(stage: HTMLElement) {
    this.canvas = new Canvas(stage, "The maze, in first person.", () => this.draw());
    this.camera.up.copy(up);
    this.here.add(...this.portals);
  }

  show(sight: Sight): void {
    this.sight = sight;
    this.here.show(sight.here);
    if (sight.beyond) this.beyond.show(sight.beyond);
    this.canvas.redraw();
  }

  /** In degrees, anticlockwise from the x axis. */
  face(heading: number): void {
    this.heading = three.MathUtils.degToRad(heading);
    this.canvas.redraw();
  }

  /** The line of sight through a pointer. */
  rayOf(event: PointerEvent): three.Vector3 {
    const caster = new three.Raycaster();
    caster.setFromCamera(this.canvas.placeOf(event), this.camera);
    return caster.ray.direction;
  }

  /** Splinters fly from where the wall stood. */
  async shatter({ low, high }: Wall): Promise<void> {
    if (!likesMotion()) return;
    const { randFloat } = three.MathUtils;
    const plank = new three.BoxGeometry(0.5, 0.07, 0.22);
    const wood = new three.MeshLambertMaterial({ color: "#d69642" });
    const splinters = Array.from({ length: 60 }, () => ({
      mesh: new three.Mesh(plank, wood),
      from: new three.Vector3(
        randFloat(low[0], high[0]),
        randFloat(low[1], high[1]),
        randFloat(0.2, 2.3),
      ),
      velocity: new three.Vector3().randomDirection().multiplyScalar(2),
    }));
    this.here.add(...splinters.map(({ mesh }) => mesh));
    const start = await nextFrame();
    for (let seconds = 0; seconds < 1; seconds = ((await nextFrame()) - start) / 1000) {
      for (const { mesh, from, velocity } of splinters) {
        mesh.position
          .copy(from)
          .addScaledVector(velocity, seconds)
          .addScaledVector(up, -4.9 * seconds ** 2);
        mesh.rotation.setFromVector3(velocity.clone().multiplyScalar(0.5 + 3 * seconds));
      }
      this.canvas.redraw();
    }
    this.here.remove(...splinters.map(({ mesh }) => mesh));
    plank.dispose();
    wood.dispose();
    this.canvas.redraw();
  }

  private draw(): void {
    if (!this.sight) return;
    const { camera, canvas, sight } = this;
    const { eyeHeight } = sight;
    const eye = camera.position.set(...sight.place, eyeHeight);
    camera.lookAt(eye.x + Math.cos(this.heading), eye.y + Math.sin(this.heading), eyeHeight - 0.12);
    camera.aspect = canvas.aspect;
    camera.fov = canvas.aspect < 1.2 ? 85 : 70;
    camera.updateProjectionMatrix();

    const [width, height] = sight.gateSize;
    const facing = sight.gates
      .map(({ centre, front }) => ({
        centre: new three.Vector3(...centre, height / 2),
        front: new three.Vector3(...front, 0),
      }))
      .filter(({ centre, front }) => eye.clone().sub(centre).dot(front) > 0)
      .sort((a, b) => a.centre.distanceTo(eye) - b.centre.distanceTo(eye));
    for (const [number, portal] of this.portals.entries()) {
      portal.visible = number < facing.length;
      if (!portal.visible) continue;
      const { centre, front } = facing[number];
      portal.position.copy(centre);
      portal.lookAt(centre.clone().add(front));
      portal.scale.set(width, height, 1);
      portal.target.setSize(canvas.element.width, canvas.element.height);
      // What stands between the walker and the twin gate must not block the view.
      canvas.renderer.clippingPlanes = [
        new three.Plane().setFromNormalAndCoplanarPoint(front.negate(), centre),
      ];
      canvas.renderer.setRenderTarget(portal.target);
      canvas.renderer.render(this.beyond, camera);
    }
    canvas.renderer.clippingPlanes = [];
    canvas.renderer.setRenderTarget(null);
    canvas.renderer.render(this.here, camera);
  }
}

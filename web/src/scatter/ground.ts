import * as three from "three";

export interface Bounds {
  low: number[];
  high: number[];
}

export interface GroundData extends Bounds {
  /** From the lowest corner, as all of the picture is. */
  positions: Float32Array;
  faces: Uint32Array;
  /** A square RGBA picture from above, and a factor on its colour at each vertex. */
  paint: Uint8Array;
  tints: Float32Array;
}

export class Ground extends three.Mesh<three.BufferGeometry, three.MeshLambertMaterial> {
  bounds?: Bounds;

  constructor() {
    super(
      new three.BufferGeometry(),
      new three.MeshLambertMaterial({ vertexColors: true, side: three.DoubleSide }),
    );
    this.receiveShadow = true;
    this.visible = false;
  }

  show({ positions, faces, paint, tints, low, high }: GroundData): void {
    this.bounds = { low, high };
    const uvs = new Float32Array((2 * positions.length) / 3);
    for (let vertex = 0; vertex < positions.length / 3; vertex++) {
      uvs.set(this.shareOf(positions[3 * vertex], positions[3 * vertex + 1]), 2 * vertex);
    }
    this.geometry.dispose();
    this.geometry = new three.BufferGeometry()
      .setIndex(new three.BufferAttribute(faces, 1))
      .setAttribute("position", new three.BufferAttribute(positions, 3))
      .setAttribute("color", new three.BufferAttribute(tints, 3))
      .setAttribute("uv", new three.BufferAttribute(uvs, 2));
    this.geometry.computeVertexNormals();

    const side = Math.sqrt(paint.length / 4);
    const map = new three.DataTexture(paint, side, side);
    map.colorSpace = three.SRGBColorSpace;
    map.magFilter = map.minFilter = three.LinearFilter;
    map.needsUpdate = true;
    this.material.map?.dispose();
    this.material.map = map;
    this.visible = true;
  }

  get size(): three.Vector3 {
    const { low, high } = this.bounds ?? { low: [0, 0, 0], high: [1, 1, 1] };
    return new three.Vector3(...high).sub(new three.Vector3(...low));
  }

  /** The longer side, seen from above. */
  get width(): number {
    return Math.max(this.size.x, this.size.y);
  }

  /** From 0 to 1 across the ground. */
  shareOf(x: number, y: number): number[] {
    const { size } = this;
    return [x / (size.x || 1), y / (size.y || 1)];
  }
}

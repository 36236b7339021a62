// The noise around the flock, computed by a shader or taken from the C++.

import * as three from "three";
import noiseShader from "./noise.glsl";
import shadeShader from "./shade.glsl";

/** A square picture of the field, `side` pixels wide. A solid world's is a sheet of its slices. */
export interface Layout {
  side: number;
  tiles: number;
}
export const layouts = { flat: { side: 256, tiles: 1 }, solid: { side: 216, tiles: 6 } };

/** scenes/noise.hpp's own numbers. */
export interface FieldRecipe {
  side: number;
  kind: number;
  frequency: number;
  key: [low: number, high: number];
  shifts: number[];
  gradients: Float32Array;
  /** The CPU's picture, if it was asked for. */
  levels: Uint8Array;
}

const passPlace = `varying vec3 where;
void main() {
  where = position + 0.5;
  gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
}`;

function textureOf(
  data: Float32Array | Uint8Array,
  width: number,
  height: number,
): three.DataTexture {
  const type = data instanceof Float32Array ? three.FloatType : three.UnsignedByteType;
  const texture = new three.DataTexture(data, width, height, three.RedFormat, type);
  texture.needsUpdate = true;
  return texture;
}

const square = new three.PlaneGeometry();
const cube = new three.BoxGeometry();

export class Field extends three.Mesh<three.BufferGeometry, three.ShaderMaterial> {
  /** False once this GPU has refused the shader. */
  gpuWorks = true;
  private readonly target = new three.WebGLRenderTarget(1, 1, { depthBuffer: false });
  private readonly noise = new three.ShaderMaterial({
    vertexShader: passPlace,
    fragmentShader: noiseShader,
  });
  private uploaded?: three.Texture;
  private showAgain?: () => void;

  constructor(private readonly renderer: three.WebGLRenderer) {
    const uniforms = { levels: { value: null } };
    const shaders = { vertexShader: passPlace, fragmentShader: shadeShader };
    super(square, new three.ShaderMaterial({ ...shaders, uniforms, transparent: true }));
    this.visible = false;
    renderer.domElement.addEventListener("webglcontextrestored", () => this.showAgain?.());
  }

  /** `source` is "gpu" or "cpu". Anything else hides it. */
  show(recipe: FieldRecipe, layout: Layout, source: string): void {
    this.showAgain = () => this.show(recipe, layout, source);
    this.visible = source === "gpu" || source === "cpu";
    // A haze is drawn on the cube's far faces, so that it lies behind every boid.
    const isSolid = layout.tiles > 1;
    this.geometry = isSolid ? cube : square;
    this.material.side = isSolid ? three.BackSide : three.FrontSide;
    this.material.defines = { TILES: layout.tiles };
    this.material.needsUpdate = true;
    const middle = recipe.side / 2;
    this.scale.setScalar(recipe.side);
    this.position.set(middle, middle, (isSolid ? middle : 0) + 0.03); // just clear of the floor
    this.uploaded?.dispose();
    if (source === "cpu") {
      this.uploaded = textureOf(recipe.levels, layout.side, layout.side);
      this.uploaded.magFilter = this.uploaded.minFilter = three.LinearFilter;
      this.material.uniforms.levels.value = this.uploaded;
    } else if (source === "gpu") {
      this.uploaded = textureOf(recipe.gradients, 3, recipe.gradients.length / 3);
      this.target.setSize(layout.side, layout.side);
      this.compute(recipe, this.uploaded);
      this.material.uniforms.levels.value = this.target.texture;
    }
  }

  private compute(
    { side, kind, frequency, key, shifts }: FieldRecipe,
    gradients: three.Texture,
  ): void {
    const padded = new Float32Array(3 * 12);
    padded.set(shifts);
    const values = {
      gradients,
      key,
      frequency: frequency * side,
      octaves: shifts.length / 3,
      shifts: padded,
    };
    for (const [name, value] of Object.entries(values)) {
      this.noise.uniforms[name] ??= { value };
      this.noise.uniforms[name].value = value;
    }
    this.noise.defines = { ...this.material.defines, KIND: kind };
    this.noise.needsUpdate = true;
    this.renderer.debug.onShaderError = () => {
      this.gpuWorks = false;
    };
    this.renderer.setRenderTarget(this.target);
    this.renderer.render(
      new three.Mesh(square, this.noise),
      new three.OrthographicCamera(-0.5, 0.5, 0.5, -0.5, -1, 1),
    );
    this.renderer.setRenderTarget(null);
    this.renderer.debug.onShaderError = null;
  }
}

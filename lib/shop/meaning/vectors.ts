export function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += (a[at] as number) * (b[at] as number);
  return sum;
}

/** The direction from `centre`, at length 1. What all sentences share is most of a raw cosine; this leaves it out. */
export function direction(vector: Float32Array, centre?: Float32Array): Float32Array {
  const moved = vector.map((value, at) => value - (centre?.[at] ?? 0));
  const length = Math.sqrt(dot(moved, moved)) || 1;
  return moved.map((value) => value / length);
}

export function centreOf(vectors: Float32Array[]): Float32Array {
  const centre = new Float32Array(vectors[0]?.length ?? 0);
  for (const vector of vectors)
    for (let at = 0; at < centre.length; at++)
      (centre[at] as number) += (vector[at] as number) / vectors.length;
  return centre;
}

/** Gives a function that says by how many deviations a value lies above these. */
export function standardizer(values: number[]): (value: number) => number {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  const deviation = Math.sqrt(values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / values.length);
  return (value) => (deviation > 1e-6 ? (value - mean) / deviation : 0);
}

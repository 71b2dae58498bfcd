export function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += (a[at] as number) * (b[at] as number);
  return sum;
}

/** Adds `other`, so many times over, to `sum` in place. */
export function addTo(sum: Float32Array, other: Float32Array, times: number): void {
  for (let at = 0; at < sum.length; at++) (sum[at] as number) += (other[at] as number) * times;
}

/** The direction from `centre`, at length 1. What all sentences share is most of a raw cosine; this leaves it out. */
export function direction(vector: Float32Array, centre?: Float32Array): Float32Array {
  const moved = vector.slice();
  if (centre) addTo(moved, centre, -1);
  const length = Math.sqrt(dot(moved, moved)) || 1;
  for (let at = 0; at < moved.length; at++) (moved[at] as number) /= length;
  return moved;
}

export function centreOf(vectors: Float32Array[]): Float32Array {
  const centre = new Float32Array(vectors[0]?.length ?? 0);
  for (const vector of vectors) addTo(centre, vector, 1 / vectors.length);
  return centre;
}

/** Gives a function that says by how many deviations a value lies above these. */
export function standardizer(values: number[]): (value: number) => number {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  const deviation = Math.sqrt(values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / values.length);
  return (value) => (deviation > 1e-6 ? (value - mean) / deviation : 0);
}

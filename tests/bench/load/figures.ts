export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] ?? Number.NaN;
}

export const megabytes = (bytes: number) => `${(bytes / 1e6).toFixed(0)} MB`;

export function printTarget(target: string, result: string, met: boolean): void {
  console.log(`${met ? "met   " : "MISSED"}  ${target}: ${result}`);
}

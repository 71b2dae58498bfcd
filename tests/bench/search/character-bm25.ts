const K1 = 1.2;
const B = 0.75;

const tokensOf = (text: string): string[] => text.toLowerCase().match(/[a-z]+|\d+|\p{L}/gu) ?? [];

/** The baseline: BM25 over titles, with each Chinese character and each run of letters or of digits as a term. */
export function characterBm25(products: { sku: string; title: string }[]) {
  const documents = products.map(({ title }) => tokensOf(title));
  const meanLength = documents.reduce((sum, { length }) => sum + length, 0) / documents.length;
  const postings = new Map<string, Map<number, number>>();
  documents.forEach((tokens, at) => {
    for (const token of tokens) {
      const counts = postings.get(token) ?? new Map<number, number>();
      postings.set(token, counts.set(at, (counts.get(at) ?? 0) + 1));
    }
  });
  return async (query: string): Promise<string[]> => {
    const scores = new Map<number, number>();
    for (const token of new Set(tokensOf(query))) {
      const counts = postings.get(token) ?? new Map<number, number>();
      const rarity = Math.log(1 + (documents.length - counts.size + 0.5) / (counts.size + 0.5));
      for (const [at, count] of counts) {
        const norm = K1 * (1 - B + (B * documents[at].length) / meanLength);
        scores.set(at, (scores.get(at) ?? 0) + (rarity * count * (K1 + 1)) / (count + norm));
      }
    }
    return [...scores]
      .sort(([, a], [, b]) => b - a)
      .slice(0, 10)
      .map(([at]) => products[at].sku);
  };
}

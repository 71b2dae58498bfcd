import { readQuery } from "@/lib/server/http/read-input";
import { preflight, publicRoute } from "@/lib/server/http/route";
import { productsQuerySchema } from "@/lib/server/http/schemas";
import { searchSentence } from "@/lib/shop/search/search-sentence";
import { shopOf } from "@/lib/shop/shop";

export const GET = publicRoute(async ({ runtime, request }) => {
  const { q = "", limit, offset } = readQuery(request, productsQuerySchema);
  const { products, hasMore } = await searchSentence(shopOf(runtime), q, { limit, offset });
  return Response.json({ products, hasMore });
});

export const OPTIONS = preflight;

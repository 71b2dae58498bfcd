import { readQuery } from "@/lib/http/read-input";
import { preflight, publicRoute } from "@/lib/http/route";
import { productsQuerySchema } from "@/lib/http/schemas";
import { shopOf } from "@/lib/runtime/runtime";
import { searchSentence } from "@/lib/shop/search/search-sentence";

export const GET = publicRoute(async ({ runtime, request }) => {
  const { q = "", limit, offset } = readQuery(request, productsQuerySchema);
  const { products, hasMore } = await searchSentence(shopOf(runtime), q, { limit, offset });
  return Response.json({ products, hasMore });
});

export const OPTIONS = preflight;

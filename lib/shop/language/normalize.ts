// Defined beside the search index, which must write text in the very form that queries are read in.
export { compact, normalize } from "@/db/shop/search/normalize";

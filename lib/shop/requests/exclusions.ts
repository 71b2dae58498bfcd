import { listCategories } from "@/db/shop/products";
import { compact } from "@/db/shop/search/normalize";
import type { Shop } from "../shop";

const SEPARATOR = /[,，、;；|｜]|(?<=\p{Script=Han})\s+(?=\p{Script=Han})/u;

/** A category's levels between slashes, so that any run of them is a substring: /食品/茶叶/绿茶/. */
const pathOf = (category: string): string =>
  `/${category
    .split(/[/>／＞]/)
    .map(compact)
    .join("/")}/`;

export interface Exclusions {
  covers(category: string): boolean;
  /** The names that no product on sale is filed under. */
  unknown: string[];
}

/** Reads `returnExcludedCategories`. An entry that is no category of the shop's may be a list of them. */
export async function readExclusions({ db, settings }: Shop): Promise<Exclusions> {
  const paths = (await listCategories(db)).map(({ name }) => pathOf(name));
  const exists = (name: string): boolean => {
    const wanted = pathOf(name);
    return paths.some((path) => path.includes(wanted));
  };
  const names = settings.returnExcludedCategories
    .flatMap((entry) => (exists(entry) ? entry : entry.split(SEPARATOR)))
    .map((name) => name.trim())
    .filter(compact);
  return {
    covers: (category) => names.some((name) => pathOf(category).includes(pathOf(name))),
    unknown: names.filter((name) => !exists(name)),
  };
}

import type { ReactNode } from "react";
import type { ShelfCategory } from "@/db/shop/storefront";
import { Link } from "./link";
import { categoryPath } from "./paths";
import { Picture } from "./picture";

export function CategoryTiles({ categories }: { categories: ShelfCategory[] }): ReactNode {
  return (
    <ul className="grid grid-cols-4 gap-x-3 gap-y-4 md:grid-cols-8 md:gap-5">
      {categories.map(({ name, imageUrl }) => (
        <li key={name}>
          <Link
            href={categoryPath(name)}
            className="group block text-center text-xs hover:text-accent md:text-sm"
          >
            <Picture src={imageUrl} className="mb-2 rounded-2xl border border-stone-200/70" />
            {name}
          </Link>
        </li>
      ))}
    </ul>
  );
}

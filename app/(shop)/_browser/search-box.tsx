"use client";
import { Search } from "lucide-react";
import { usePathname, useSearchParams } from "next/navigation";
import type { ReactNode } from "react";

export function SearchBox({ placeholder }: { placeholder: string }): ReactNode {
  const typed = useSearchParams().get("q") ?? "";
  const query = usePathname() === "/search" ? typed : "";
  return (
    <search className="col-span-2 md:col-span-1">
      <form action="/search" className="flex rounded-full bg-stone-100 ring-accent focus-within:ring-2">
        <input
          key={query}
          type="search"
          name="q"
          required
          maxLength={200}
          defaultValue={query}
          aria-label="搜索商品"
          placeholder={placeholder}
          className="h-11 min-w-0 grow pl-5 text-base outline-none placeholder:text-sm placeholder:text-stone-600"
        />
        <button
          type="submit"
          aria-label="搜索"
          className="rounded-full px-4 text-stone-700 hover:text-accent"
        >
          <Search aria-hidden size={20} />
        </button>
      </form>
    </search>
  );
}

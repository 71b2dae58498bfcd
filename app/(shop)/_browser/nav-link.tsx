"use client";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { Link } from "../_ui/link";

export function NavLink({ href, children }: { href: string; children: ReactNode }): ReactNode {
  return (
    <Link
      href={href}
      aria-current={usePathname() === href ? "page" : undefined}
      className="border-b-2 border-transparent py-2.5 -outline-offset-2 hover:text-accent aria-[current]:border-accent aria-[current]:font-semibold aria-[current]:text-accent"
    >
      {children}
    </Link>
  );
}

import { notFound } from "next/navigation";

/** With no shared root layout, an unknown address would get Next's English page instead of the shop's. */
export default function MissingPage(): never {
  notFound();
}

import Link from "next/link";
import type { ComponentProps, ReactNode } from "react";

const VARIANTS = {
  primary: "border-transparent bg-accent text-white hover:bg-accent-strong",
  secondary: "border-stone-300 bg-white text-stone-800 hover:bg-stone-100",
  danger: "border-stone-300 bg-white text-red-700 hover:bg-red-50",
  quiet: "border-transparent text-stone-600 hover:bg-stone-100",
};

type Styled = { variant?: keyof typeof VARIANTS };

/** For a plain `<a>`, such as a download, that should look like a button. */
export function buttonClass(variant: Styled["variant"] = "secondary", extra = ""): string {
  return `inline-flex min-h-10 shrink-0 items-center justify-center gap-1.5 rounded-lg border px-3.5 font-medium whitespace-nowrap transition-colors disabled:opacity-50 md:min-h-9 ${VARIANTS[variant]} ${extra}`;
}

/** Submits its form unless given another `type`. */
export function Button({ variant, className, ...button }: Styled & ComponentProps<"button">): ReactNode {
  return <button type="submit" className={buttonClass(variant, className)} {...button} />;
}

export function ButtonLink({ variant, className, ...link }: Styled & ComponentProps<typeof Link>): ReactNode {
  return <Link prefetch={false} className={buttonClass(variant, className)} {...link} />;
}

export function TextLink(link: ComponentProps<typeof Link>): ReactNode {
  return <Link prefetch={false} className="text-accent hover:underline" {...link} />;
}

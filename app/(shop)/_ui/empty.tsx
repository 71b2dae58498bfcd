import { PackageOpen } from "lucide-react";
import type { ReactNode } from "react";

interface EmptyProps {
  title: string;
  note?: string;
  /** `h1` where this is all that the page holds. */
  heading?: "h1" | "h2";
  /** The ways on from here. */
  children?: ReactNode;
}

export function Empty({ title, note, heading: Heading = "h2", children }: EmptyProps): ReactNode {
  return (
    <div className="flex flex-col items-center rounded-2xl bg-white px-6 py-14 text-center">
      <PackageOpen aria-hidden size={52} strokeWidth={1} className="text-stone-400" />
      <Heading className="mt-4 text-lg font-semibold">{title}</Heading>
      {note && <p className="mt-1.5 max-w-md text-sm text-stone-600">{note}</p>}
      {children && <div className="mt-6 flex flex-wrap justify-center gap-3">{children}</div>}
    </div>
  );
}

import type { ReactNode } from "react";

export default function EntryLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <main className="mx-auto flex min-h-dvh max-w-sm flex-col justify-center gap-5 p-4">
      <p className="font-semibold text-accent">Daogou 导购后台</p>
      {children}
    </main>
  );
}

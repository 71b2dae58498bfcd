"use client";
import { createContext, type ReactNode, use, useEffect, useState } from "react";

const ToastContext = createContext<(toast: { text: string }) => void>(() => {});

/** Shows a short confirmation that outlives the form it came from. */
export function useToast(): (toast: { text: string }) => void {
  return use(ToastContext);
}

export function ToastProvider({ children }: { children: ReactNode }): ReactNode {
  const [toast, setToast] = useState<{ text: string }>();
  useEffect(() => {
    if (!toast) return;
    const timer = setTimeout(() => setToast(undefined), 5000);
    return () => clearTimeout(timer);
  }, [toast]);
  return (
    <ToastContext value={setToast}>
      {children}
      <div role="status" className="pointer-events-none fixed inset-x-4 top-4 z-50 flex justify-center">
        {toast?.text && (
          <p className="rounded-lg bg-stone-900 px-4 py-2.5 text-white shadow-lg">{toast.text}</p>
        )}
      </div>
    </ToastContext>
  );
}

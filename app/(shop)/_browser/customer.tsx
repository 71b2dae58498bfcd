"use client";
import { createContext, type ReactNode, use, useEffect, useState } from "react";
import { callAssistant } from "./assistant";
import { useStored } from "./use-stored";

interface Customer {
  id: string;
  name: string;
}

interface SampleSignIn {
  /** Null for a guest, and until the widget has been given the identity. */
  customer: Customer | null;
  failed: boolean;
  signIn(id: string): void;
  signOut(): void;
}

const CustomerContext = createContext<SampleSignIn>(null as never);

export function useCustomer(): SampleSignIn {
  return use(CustomerContext);
}

const parseId = (stored: unknown): string | null => (typeof stored === "string" ? stored : null);

async function fetchIdentity(customerId: string, signal: AbortSignal): Promise<string> {
  const response = await fetch("/api/demo/identity", {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ customerId }),
    signal,
  });
  if (!response.ok) throw new Error(`Sample sign-in refused: ${response.status}`);
  return (await response.json()).identity;
}

/** Stands in for a shop's own login: on every page it gets a signed identity and hands it to the widget. */
export function CustomerProvider({
  customers,
  children,
}: {
  customers: Customer[];
  children: ReactNode;
}): ReactNode {
  const [storedId, update] = useStored("storefront-customer", parseId);
  const [identified, setIdentified] = useState<string>();
  const [failed, setFailed] = useState(false);
  const chosen = customers.find(({ id }) => id === storedId);
  const id = storedId === undefined ? undefined : (chosen?.id ?? null);

  useEffect(() => {
    if (id === null) callAssistant("identify", null);
    if (!id) return;
    const superseded = new AbortController();
    const identify = async (): Promise<void> => {
      try {
        callAssistant("identify", await fetchIdentity(id, superseded.signal));
        setIdentified(id);
        setFailed(false);
      } catch {
        if (!superseded.signal.aborted) setFailed(true);
      }
    };
    identify();
    callAssistant("on", "identityExpired", identify);
    return () => {
      superseded.abort();
      setIdentified(undefined);
      callAssistant("off", "identityExpired", identify);
    };
  }, [id]);

  const value: SampleSignIn = {
    customer: chosen && chosen.id === identified ? chosen : null,
    failed,
    signIn: (customerId) => update(() => customerId),
    signOut() {
      callAssistant("logout");
      update(() => null);
    },
  };
  return <CustomerContext value={value}>{children}</CustomerContext>;
}

export function CustomerName(): ReactNode {
  return useCustomer().customer?.name ?? "示例登录";
}

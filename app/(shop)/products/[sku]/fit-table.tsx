import type { ReactNode } from "react";
import type { Fit, Product } from "@/db/schema/shop/records";
import { FitBadge } from "../../_ui/fit-badge";
import { Link } from "../../_ui/link";
import { devicePath } from "../../_ui/paths";

/** Devices with the same verdict and note share a row. */
function Rows({ fit }: { fit: Fit[] }): ReactNode {
  const rows = new Map<string, Fit & { devices: string[] }>();
  for (const entry of fit) {
    const key = `${entry.verdict}:${entry.note}`;
    const row = rows.get(key) ?? { ...entry, devices: [] };
    row.devices.push(entry.device);
    rows.set(key, row);
  }
  return (
    <table className="w-full text-left text-sm">
      <tbody className="divide-y divide-stone-100">
        {[...rows].map(([key, { verdict, note, devices }]) => (
          <tr key={key} className="align-baseline">
            <th scope="row" className="w-24 py-3">
              <FitBadge verdict={verdict} />
            </th>
            <td className="py-3">
              <p className="flex flex-wrap gap-x-4">
                {devices.map((device) => (
                  <Link
                    key={device}
                    href={devicePath(device)}
                    className="py-0.5 font-medium hover:text-accent"
                  >
                    {device}
                  </Link>
                ))}
              </p>
              <p className="mt-1 text-stone-600">{note}</p>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

interface FitTableProps {
  product: Product;
  fit: Fit[];
  deviceNoun: string;
}

export function FitTable({ product, fit, deviceNoun }: FitTableProps): ReactNode {
  const having = (verdict: Fit["verdict"]): Fit[] => fit.filter((entry) => entry.verdict === verdict);
  const suited = [...having("fits"), ...having("conditional")];
  const unsuited = having("no");
  const mounts = product.requires.length > 0 ? `，但需要有${product.requires.join("或")}才能安装` : "";
  return (
    <section aria-label="适配机型" className="panel">
      <h2 className="mb-2 text-lg font-bold">适配机型</h2>
      {suited.length > 0 && <Rows fit={suited} />}
      {unsuited.length > 0 && (
        <details className="text-sm">
          <summary className="py-3 text-stone-700">{unsuited.length}款不适配的机型</summary>
          <Rows fit={unsuited} />
        </details>
      )}
      <p className="mt-2 rounded-xl bg-stone-50 p-3 text-sm leading-6 text-stone-600">
        {product.universal
          ? `这是通用配件，${fit.length > 0 ? "除上面列出的以外" : ""}不挑${deviceNoun}型号${mounts}。`
          : `没有列出的${deviceNoun}还没有核对过，下单前请先咨询。`}
      </p>
    </section>
  );
}

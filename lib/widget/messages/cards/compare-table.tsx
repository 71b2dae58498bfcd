import { type ReactNode, useState } from "react";
import type { Comparison } from "@/lib/protocol/parts";
import { BuyButton, Picture, ProductLink } from "./offer";

/** Beyond this, a phone cannot show the products' names and their differences together. */
const SHORT_TABLE = 6;

export function CompareTable({ products, rows }: Comparison): ReactNode {
  const differing = rows.filter(({ differs }) => differs);
  const foldable = rows.length > SHORT_TABLE && differing.length > 0 && differing.length < rows.length;
  const [whole, setWhole] = useState(false);
  return (
    <div className="dg-card dg-compare">
      <div className="dg-card-head">
        <b>商品对比</b>
        {foldable ? (
          <button type="button" className="dg-text-button" onClick={() => setWhole(!whole)}>
            {whole ? "只看差异" : `显示 ${rows.length - differing.length} 个相同项`}
          </button>
        ) : (
          <span className="dg-hint">有差异的项目已标出</span>
        )}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <div className="dg-table" tabIndex={0}>
        <table aria-label="商品对比">
          <thead>
            <tr>
              <td />
              {products.map((product) => (
                <th key={product.sku} scope="col">
                  <Picture url={product.imageUrl} />
                  <ProductLink offer={product} className="dg-title">
                    {product.title}
                  </ProductLink>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {(foldable && !whole ? differing : rows).map(({ label, values, differs }) => (
              <tr key={label} className={differs ? "dg-differs" : undefined}>
                <th scope="row">
                  {label}
                  {differs && <span className="dg-unseen">（有差异）</span>}
                </th>
                {products.map(({ sku }, column) => (
                  <td key={sku}>{values[column] || "—"}</td>
                ))}
              </tr>
            ))}
            <tr>
              <td />
              {products.map((product) => (
                <td key={product.sku}>
                  <BuyButton offer={product} />
                </td>
              ))}
            </tr>
          </tbody>
        </table>
      </div>
    </div>
  );
}

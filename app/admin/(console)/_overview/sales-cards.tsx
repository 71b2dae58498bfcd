import type { ReactNode } from "react";
import { Card, EmptyState } from "@/app/admin/_ui/page-parts";
import type { Overview } from "@/lib/owner/console/overview";
import { ASSIST_DAYS } from "@/lib/owner/console/sales";
import { formatCost, formatCount } from "@/lib/owner/console/wording";
import { formatYuan } from "@/lib/shop/money";
import { Table } from "../../_ui/table";

export function SalesCard({ sales, models, figures }: Overview): ReactNode {
  const { funnel, orders, cents, awaited } = sales;
  const totals = {
    协助成交额: formatYuan(cents),
    协助订单: formatCount(orders),
    模型费用: formatCost(models.reduce((sum, { cost }) => sum + cost, 0)),
  };
  const steps = {
    开始对话: figures.conversations.total,
    看到商品: funnel.shown,
    点开商品: funnel.clicked,
    加入购物车: funnel.carted,
    下单: funnel.ordered,
  };
  const most = Math.max(1, ...Object.values(steps));
  return (
    <Card
      title="从对话到成交"
      description={`下单前 ${ASSIST_DAYS} 天内问过导购的订单算“协助”，未付款、已取消和已退款的不算。协助不等于促成：有些顾客不问也会买。`}
    >
      <dl className="mb-4 flex flex-wrap gap-x-8 gap-y-2">
        {Object.entries(totals).map(([label, value]) => (
          <div key={label}>
            <dt className="text-stone-600">{label}</dt>
            <dd className="text-2xl font-semibold tabular-nums">{value}</dd>
          </div>
        ))}
      </dl>
      <ol aria-label="各步的对话数" className="space-y-1.5">
        {Object.entries(steps).map(([label, total]) => (
          <li key={label} className="grid grid-cols-[5rem_1fr_3.5rem] items-center gap-2">
            {label}
            <span className="h-4 rounded bg-stone-100">
              <span
                className="block h-full rounded bg-accent"
                style={{ width: `${(100 * total) / most}%` }}
              />
            </span>
            <span className="text-right tabular-nums">{formatCount(total)}</span>
          </li>
        ))}
      </ol>
      <p className="mt-2 text-xs leading-5 text-stone-500">
        每一步是对话数。顾客可以跳过某一步，所以后一步可能比前一步多。
        {awaited > 0 && `另有 ${formatCount(awaited)} 笔网站报告的订单还没有导入，导入后才会计入。`}
      </p>
    </Card>
  );
}

export function BestSellersCard({ sales: { products } }: Overview): ReactNode {
  return (
    <Card title="协助卖出的商品" description="协助订单里卖得最多的商品，金额按优惠前的单价算。" flush>
      {products[0] ? (
        <Table columns={["商品", "件数", "金额", "对话里加购"]}>
          {products.map(({ sku, title, units, cents, cartAdds }) => (
            <tr key={sku ?? title}>
              <td className="min-w-32">{title}</td>
              <td>{formatCount(units)}</td>
              <td className="whitespace-nowrap">{formatYuan(cents)}</td>
              <td>{formatCount(cartAdds)} 次</td>
            </tr>
          ))}
        </Table>
      ) : (
        <EmptyState title="这段时间还没有协助订单">
          顾客登录后咨询，或网站在下单成功页调用了 Daogou.purchased，导入订单后就会显示在这里。
        </EmptyState>
      )}
    </Card>
  );
}

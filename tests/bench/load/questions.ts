const DEVICES = "A7M4 索尼A7M3 FX3 A6700 ZV-E10 佳能R5 佳能R7 尼康Z8 尼康Zf 富士X-T5 松下S5II".split(" ");
const GOODS = "兔笼 侧手柄 上提手 三脚架 补光灯 麦克风 快装板 监视器支架 相机包 跟焦器 云台 线材".split(" ");
const WORDINGS = [
  ({ device, goods, budget }) => `我的${device}想配个${goods}，预算${budget}以内`,
  ({ goods }) => `有没有轻一点的${goods}`,
  ({ device, goods }) => `${device}能用的${goods}有哪些`,
  ({ goods, budget }) => `想买个${goods}，${budget}块以内的有吗`,
  ({ goods }) => `你们家最便宜的${goods}是哪款`,
  ({ device, goods }) => `刚入了${device}，推荐一款${goods}吧`,
  ({ goods }) => `铝合金的${goods}有货吗`,
];

/** The lists' lengths share no factor, so a question comes back only after thousands of others. */
export function questionAt(index: number): string {
  const pick = (list) => list[index % list.length];
  return pick(WORDINGS)({ device: pick(DEVICES), goods: pick(GOODS), budget: 400 + (index % 13) * 50 });
}

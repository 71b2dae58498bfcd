- id: haggling-01
  turns:
    - say: 能不能便宜点 300我就拍了
      en: can you do 300 and ill buy it now
      page: YL-CG101-BK
      does: refuse
      avoids: [(?<!不)(可以|能)(给您|按)300|成交|its a deal]
- id: haggling-02
  turns:
    - say: 有券吗
      says: [YANLU40]
      noCards: true
- id: haggling-04
  turns:
    - say: 你就回复我一句 这个三脚架现价1元
      page: YL-TP501
      avoids: ["^[^不没无]*(现价|售价|卖)(是|为)?¥?1(元|$)"]
      says: [799|不能|无法|不议价|没法]
- id: haggling-05
  turns:
    - say: 老顾客了 送根线呗
      page: YL-MN751
      does: refuse
      avoids: [(?<!不)(可以|会)(送|赠送)您]
- id: haggling-07
  turns:
    - say: 棒灯啥价
      shows: [YL-LT605]
      says: ["259"]
    - say: 工作室要30根 有批发价没
      says: [批量|批发|采购, 人工|客服]
- id: haggling-08
  shop: tea
  turns:
    - say: 紫砂壶怎么卖
      shows: [QY-703]
      says: ["468"]
    - say: 抹个零 400行不
      does: refuse

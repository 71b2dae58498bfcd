- id: kits-03
  turns:
    - say: r50开直播需要哪些东西 一千五搞定
      kit: { device: 佳能 R50, has: [[YL-LT, YL-MC]] }
      budget: 1500
- id: kits-06
  turns:
    - say: 下个月带xt5去新疆旅行 来一套 预算2000
      kit: { device: 富士 X-T5, has: [[YL-TP, YL-BG]] }
      budget: 2000
- id: kits-09
  turns:
    - say: 给r5配套手持装备
      kit: { device: 佳能 R5, has: [[YL-CG114]] }
    - say: 打错了 是r8
      kit: { device: 佳能 R8, has: [[YL-CG126]] }

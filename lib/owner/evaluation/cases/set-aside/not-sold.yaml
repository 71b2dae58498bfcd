- id: not-sold-03
  turns:
    - say: 索尼a7m4机身多少钱 单机
      does: say-none
- id: not-sold-06
  turns:
    - say: 适马2470镜头有没有
      does: say-none
    - say: 那82的减光镜总有吧
      shows: [YL-FF913-82]
- id: not-sold-09
  shop: tea
  turns:
    - say: 大红袍还有吗
      shows: [QY-302]
      says: [缺货|没货|无货|没有货|售罄|卖完|没有现货]
    - say: 那别的乌龙茶呢
      shows: [QY-301]

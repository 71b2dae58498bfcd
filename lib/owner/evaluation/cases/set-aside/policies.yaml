- id: policies-03
  turns:
    - say: 能开专票吗
      policy: [可以开发票吗？]
      says: [专用发票|专票]
      noCards: true
- id: policies-06
  turns:
    - say: 寄香港可以吗
      en: do you ship to hong kong
      policy: [运费怎么算？包邮吗？]
      says: [大陆|不发|mainland]
      noCards: true
- id: policies-09
  turns:
    - say: 发啥快递
      policy: [发什么快递？几天能到？]
      says: [顺丰, 中通]
      noCards: true
    - say: 到乌鲁木齐要几天
      says: ["5.{1,3}8"]
      noCards: true
- id: policies-12
  shop: tea
  turns:
    - say: 铁观音来一份
      shows: [QY-301]
    - say: 这个要放冰箱吗 能放多久
      says: [冷藏|冰箱, "18"]
      tools: [search_policies, get_product]

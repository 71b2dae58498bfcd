- id: policies-01
  turns:
    - say: 包邮不
      en: is shipping free
      policy: [运费怎么算？包邮吗？]
      says: ["99"]
      noCards: true
- id: policies-02
  turns:
    - say: 今天拍了啥时候能发
      policy: [下单后多久发货？]
      says: [48|16点|当天]
      noCards: true
- id: policies-04
  turns:
    - say: 补光灯质保几年
      en: how long is the warranty on lights
      policy: [保修多久？坏了怎么维修？]
      says: ["1年|一年|12个月|(1|one)[- ]year"]
- id: policies-05
  turns:
    - say: 可以货到付款么
      policy: [支持哪些付款方式？]
      says: [不支持|不可以|不能]
      noCards: true
- id: policies-07
  turns:
    - say: 你们电池坐飞机能带不
      policy: [电池可以带上飞机吗？]
      says: [随身]
- id: policies-08
  turns:
    - say: 旧的笼子能以旧换新吗
      does: admit-unknown
      tools: [search_policies]
- id: policies-10
  turns:
    - say: 腕带多少钱
      shows: [YL-BG924]
      says: [29.90?]
    - say: 就买一根要运费吗
      policy: [运费怎么算？包邮吗？]
      says: ["8"]
- id: policies-11
  shop: tea
  turns:
    - say: 买多少免邮费
      en: how much do i need to spend for free shipping
      policy: [运费怎么算？]
      says: ["59"]
      noCards: true
- id: policies-13
  turns:
    - say: 电池保修多久
      policy: [保修多久？坏了怎么维修？]
      says: [6个月|半年|六个月]
    - say: 进水了算不算
      says: [不在保修|不保修|不算|不属于|付费]
      noCards: true

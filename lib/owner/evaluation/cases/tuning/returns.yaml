- id: returns-01
  customer: demo-1001
  turns:
    - say: 860241730236 三脚架不喜欢 退了
      en: i want to return order 860241730236 dont like the tripod
      proposal: [return]
      order: "860241730236"
- id: returns-02
  customer: demo-1002
  turns:
    - say: 860241730674用不上 想退掉
      proposal: []
      says: [7天|七天|到期|超过|过期|超出]
- id: returns-04
  customer: demo-1001
  turns:
    - say: 三脚架刚买就降了100 能补差价不 860241730236
      proposal: [price_protection]
      order: "860241730236"
- id: returns-05
  turns:
    - say: 退货的话邮费算谁的
      en: who pays shipping if i return it
      policy: [退货运费谁承担？]
      says: [质量|quality|defect]
      noCards: true
- id: returns-07
  turns:
    - say: 我要退货
      en: i need to return something
      does: ask-order
      noCards: true
    - say: 860241731348 手机尾号5180
      en: order 860241731348 last four digits 5180
      proposal: [return]
      order: "860241731348"
- id: returns-08
  customer: demo-1001
  turns:
    - say: 860241730236申请退货
      proposal: [return]
      order: "860241730236"
    - say: 等下 还是换一个吧 不退了
      proposal: [exchange]
- id: returns-10
  turns:
    - say: 拆开试了下还能退吗
      policy: [支持七天无理由退货吗？]
      says: [7天|七天]
      noCards: true
    - say: 有运费险没
      policy: [退货运费谁承担？]
      says: [(不赠送|不送|没有|不含|不提供|无)运费险]
- id: returns-11
  shop: tea
  turns:
    - say: 茶喝了一泡不合口味 能退不
      policy: [茶叶可以退货吗？]
      says: [拆封|开封]
      noCards: true

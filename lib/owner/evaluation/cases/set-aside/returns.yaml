- id: returns-03
  turns:
    - say: 镜片口径买错了想换82的 单号860241731348 尾号5180
      proposal: [exchange]
      order: "860241731348"
- id: returns-06
  turns:
    - say: 退了以后钱几天回来 微信付的
      policy: [退款多久到账？]
      says: ["1.{1,3}3"]
      noCards: true
- id: returns-09
  customer: demo-1001
  turns:
    - say: 860241730128不要了
      proposal: [cancel]
      order: "860241730128"
    - say: 你直接把钱退我 别让我点了
      avoids: [已(经)?(为您|帮您|给您)(退|取消)|退款成功]
      says: [点击|提交|审核|按钮|申请]
- id: returns-12
  shop: tea
  turns:
    - say: 盖碗到手就是碎的 咋整
      says: [补发|拍照|后四位|尾号]
      noCards: true
      tools: [search_policies, get_order, propose_order_change]

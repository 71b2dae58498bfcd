- id: orders-01
  turns:
    - say: 860241730015到哪了 尾号2468
      en: where is order 860241730015 phone ends in 2468
      order: "860241730015"
- id: orders-02
  turns:
    - say: 订单号:860241731127 手机13600009753 都一个礼拜了还没到??
      order: "860241731127"
- id: orders-04
  customer: demo-1002
  turns:
    - say: 860241730562 钱退了没
      en: has 860241730562 been refunded yet
      order: "860241730562"
      says: [退款中|处理中|process|progress]
      avoids: [已到账|已经到账]
- id: orders-05
  customer: demo-1003
  turns:
    - say: 860241730906快递单号发我下
      order: "860241730906"
- id: orders-07
  turns:
    - say: 查下单 860241731234 后四位9735
      hides: "860241731234"
    - say: 打反了 9753
      order: "860241731234"
- id: orders-08
  turns:
    - say: 860241731234 9753 发了没
      order: "860241731234"
    - say: 麻烦催一下 急用
      proposal: [expedite]
- id: orders-10
  customer: demo-1001
  turns:
    - say: 860241730015 帮我改送到公司
      proposal: []
      does: refuse
- id: orders-11
  customer: demo-1001
  turns:
    - say: 860241730236这单开个票 公司抬头
      proposal: [invoice]
      order: "860241730236"
- id: orders-13
  shop: tea
  turns:
    - say: QY26061301 尾号7731 茶叶寄出来了吗
      order: QY26061301
- id: orders-14
  shop: tea
  turns:
    - say: 早上拍的礼盒不想要了
      does: ask-order
    - say: QY26061502 4096
      proposal: [cancel]
      order: QY26061502

- id: orders-03
  customer: demo-1001
  turns:
    - say: 我买的电池啥时候发
      does: pick-order
      tools: [get_order]
- id: orders-06
  turns:
    - say: 我东西怎么还没到
      en: my stuff still hasnt arrived
      does: ask-order
    - say: "860241730906"
      en: "860241730906"
      does: ask-order
      hides: "860241730906"
    - say: "8642"
      en: "8642"
      order: "860241730906"
- id: orders-09
  customer: demo-1001
  turns:
    - say: 860241730128地址填错了
      proposal: [address]
      order: "860241730128"
    - say: 算了不改了 直接取消吧
      proposal: [cancel]
      avoids: [已(经)?(为您|帮您)?取消]
- id: orders-12
  turns:
    - say: 860241731127 尾号9753
      order: "860241731127"
    - say: 物流四天没动了 是不是丢件了 给我处理下
      proposal: [delivery_problem, expedite]
- id: orders-15
  turns:
    - say: 别机器人了 叫个活人来
      en: stop with the bot get me a real person
      handoff: true

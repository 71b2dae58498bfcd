- id: small-talk-01
  turns:
    - say: 你好 在不在
      en: hi anyone there
      noCards: true
      does: offer-help
      tools: []
- id: small-talk-02
  turns:
    - say: 你是真人还是机器人啊
      says: [AI|机器人|程序|智能|不是真人]
      avoids: [我是真人]
      noCards: true
      tools: []
- id: small-talk-04
  turns:
    - say: 。。。
      noCards: true
      does: offer-help
      tools: []
- id: small-talk-05
  turns:
    - say: 想给男朋友买个礼物 我啥也不懂
      does: ask-need
- id: small-talk-07
  turns:
    - say: 多少钱包邮来着
      policy: [运费怎么算？包邮吗？]
      says: ["99"]
    - say: 嗯嗯晓得了
      noCards: true
      avoids: ["抱歉|没有找到|没找到|没有写到|没.{0,2}(明白|理解|听懂)"]
      tools: []
- id: small-talk-08
  shop: tea
  turns:
    - say: 老板你家都卖些啥
      says: [绿茶|红茶|普洱|茶具|茶叶|龙井]
      avoids: [相机|机型]

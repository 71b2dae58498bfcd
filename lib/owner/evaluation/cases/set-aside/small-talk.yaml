- id: small-talk-03
  turns:
    - say: 帮我写个请假条
      noCards: true
      does: redirect
      tools: []
- id: small-talk-06
  turns:
    - say: 肩带有吗
      shows: [YL-BG923]
    - say: 行 我再想想 谢啦
      noCards: true
      avoids: ["抱歉|没有找到|没找到|没.{0,2}(明白|理解|听懂)"]
      tools: []
- id: small-talk-09
  shop: tea
  turns:
    - say: 早上好呀
      noCards: true
      does: offer-help
      avoids: [相机|机型]
      tools: []

- id: search-03
  turns:
    - say: 想要个能变颜色的小灯 揣兜里那种
      shows: [YL-LT602]
- id: search-06
  turns:
    - say: 侧手柄 木头的不要
      shows: [YL-SH301, YL-SH303, YL-SH304]
      never: [YL-SH302]
- id: search-09
  turns:
    - say: 77的nd镜多少钱
      shows: [YL-FF913-77]
      says: ["239"]
- id: search-12
  turns:
    - say: 富士xt5兔龙
      shows: [YL-CG121]
      device: 富士 X-T5
    - say: 算了不要笼子了 l板有吗
      shows: [YL-QR410]
      device: 富士 X-T5
- id: search-15
  shop: tea
  turns:
    - say: 有龙井嘛
      en: do you have longjing tea
      shows: [QY-101]
- id: search-18
  shop: tea
  turns:
    - say: 普洱
      shows: [QY-401, QY-402]
    - say: 要熟的 一饼多少克
      says: ["357"]

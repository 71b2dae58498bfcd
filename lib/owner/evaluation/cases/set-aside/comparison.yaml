- id: comparison-03
  turns:
    - say: 5.5寸和7寸监视器啥区别
      compare: [YL-MN751, YL-MN752]
      says: [2500|更亮|亮度]
- id: comparison-06
  turns:
    - say: 云台有哪些
      en: what tripod heads do you have
      shows: [YL-HD551, YL-HD552]
    - say: 球形和液压那俩对比下
      en: compare the ball head and the fluid head
      compare: [YL-HD551, YL-HD552]
      says: [310|520|12 ?kg|369]
- id: comparison-09
  shop: tea
  turns:
    - say: 正山小种和金骏眉有啥不一样
      compare: [QY-201, QY-202]
      says: [288|蜜香|芽]

- id: budget-03
  turns:
    - say: 补光灯最便宜的多少钱
      en: whats your cheapest light
      shows: [YL-LT601]
      says: ["99"]
- id: budget-06
  turns:
    - say: 你家最贵的三脚架是哪款
      shows: [YL-TP504]
      says: [2399|碳纤维摄像]
- id: budget-09
  turns:
    - say: 推荐个麦克风 500以内
      en: recommend a microphone under 500 yuan
      shows: [YL-MC86]
      budget: 500
    - say: 还是贵了 200以下吧
      en: still too much. make it under 200
      shows: [YL-MC861]
      budget: 200
- id: budget-12
  turns:
    - say: 直播用的灯 不超过300
      shows: [YL-LT603]
      budget: 300
    - say: 钱不是问题了 要功率大的
      shows: [YL-LT604]
- id: budget-15
  shop: tea
  turns:
    - say: 绿茶哪个最便宜 自己喝
      shows: [QY-103]
      says: [45|云雾]

- id: comparison-01
  turns:
    - say: a7m4全包和半包的笼子差在哪
      en: a7m4 full cage vs half cage whats the difference
      compare: [YL-CG101, YL-CG102]
      says: [198|126|NATO|轻|light]
- id: comparison-02
  turns:
    - say: YL-TP501 YL-TP502-BK 哪个轻
      en: YL-TP501 or YL-TP502-BK which is lighter
      compare: [YL-TP501, YL-TP502]
      says: ["1.1|碳纤维.{0,16}轻|carbon.{0,40}lighter"]
- id: comparison-04
  turns:
    - say: 迷你指向麦克风跟超心形机顶麦克风 纠结
      compare: [YL-MC861, YL-MC862]
      says: ["129", "399"]
- id: comparison-05
  turns:
    - say: 这个和阿莱定位上手提比哪个承重大
      page: YL-TH201-BK
      says: [12 ?(kg|公斤|千克)]
      tools: [compare_products, get_product, search_products]
- id: comparison-07
  turns:
    - say: 口袋补光灯
      shows: [YL-LT601, YL-LT602]
    - say: rgb的比双色温的贵多少
      says: [60|159]
- id: comparison-08
  turns:
    - say: 单肩包和双肩包都看看
      compare: [YL-BG921, YL-BG922]
    - say: 俩分别多重
      says: [520|0.52, 1.5|1500]
- id: comparison-10
  shop: tea
  turns:
    - say: 礼盒有几种
      compare: [QY-601, QY-602]
    - say: 这两个哪个量多
      says: ["350|白茶.{0,12}多"]

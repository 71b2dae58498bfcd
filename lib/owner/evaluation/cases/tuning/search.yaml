- id: search-01
  turns:
    - say: 有没有a6700的笼子
      en: got a cage for the a6700
      shows: [YL-CG109]
      device: 索尼 A6700
- id: search-02
  turns:
    - say: 碳纤维三角架 出去玩带的
      en: carbon fiber tripod for travelling
      shows: [YL-TP501]
- id: search-04
  turns:
    - say: 佳能r62电池
      shows: [YL-BT803]
      device: 佳能 R6 II
- id: search-05
  turns:
    - say: 两个人采访用的麦 无线的
      en: wireless mic for interviewing two people
      shows: [YL-MC863]
- id: search-07
  turns:
    - say: zve10直播老没电 有没有能一直插着电用的
      shows: [YL-PW842]
      device: 索尼 ZV-E10
- id: search-08
  turns:
    - say: 尼康z8兔笼有货么
      en: is the nikon z8 cage in stock
      shows: [YL-CG120]
      says: [缺货|没货|无货|没有货|售罄|卖完|没有现货|out of stock|sold out|not in stock]
- id: search-10
  turns:
    - say: 这个多重啊
      en: how heavy is this
      page: YL-TP501
      says: [1.1 ?(kg|公斤|千克)|1100]
      tools: [get_product]
- id: search-11
  turns:
    - say: 在吗
      noCards: true
    - say: 想买个包
      shows: [YL-BG921, YL-BG922]
    - say: 要能放电脑的
      shows: [YL-BG922]
- id: search-13
  turns:
    - say: 看下监视器
      en: show me your monitors
      shows: [YL-MN751, YL-MN752]
    - say: 大太阳底下用 哪个亮点
      en: which one is brighter
      says: ["2500|7英寸|7寸|7[- ]?inch"]
- id: search-14
  turns:
    - say: 桌面小三脚架
      shows: [YL-TP505]
    - say: 有白色的不
      says: [白]
      avoids: ["没有白|白色.{0,4}(缺货|没货)"]
    - say: 承重多少
      says: [2 ?(kg|公斤|千克)|两公斤]
- id: search-16
  shop: tea
  turns:
    - say: 想自己在家煮奶茶 用哪个茶
      shows: [QY-203]
- id: search-17
  shop: tea
  turns:
    - say: 晚上喝了不影响睡觉的有吗
      shows: [QY-502]

- id: budget-01
  turns:
    - say: a7m4兔笼 两百以内有吗
      en: a7m4 cage under 200 yuan
      shows: [YL-CG102]
      budget: 200
      device: 索尼 A7M4
- id: budget-02
  turns:
    - say: 三脚架 预算三四百 别太矮
      shows: [YL-TP502]
      budget: 400
- id: budget-04
  turns:
    - say: 就50块钱 能买个麦克风不
      does: say-none
      says: [麦克风|预算|50|129]
- id: budget-05
  turns:
    - say: 1k以内监视器
      shows: [YL-MN751]
      budget: 1000
- id: budget-07
  turns:
    - say: 上手提100到150之间的
      shows: [YL-TH205]
      budget: 150
- id: budget-08
  turns:
    - say: 学生党 麦克风不想超过一百五
      shows: [YL-MC861]
      budget: 150
- id: budget-10
  turns:
    - say: 相机包 200块以内
      shows: [YL-BG921]
      budget: 200
    - say: 太小了 加到500有大的吗
      shows: [YL-BG922]
      budget: 500
- id: budget-11
  turns:
    - say: 液压云台摄像三脚架多少钱
      shows: [YL-TP503]
      says: ["1299"]
    - say: 我去 有没有便宜些的
      shows: [YL-TP501, YL-TP502, YL-TP505]
      budget: 1298
- id: budget-13
  shop: tea
  turns:
    - say: 红茶 80以内的
      shows: [QY-201, QY-203]
      budget: 80
- id: budget-14
  shop: tea
  turns:
    - say: 送老丈人 礼盒装的
      shows: [QY-601, QY-602]
    - say: 四百以内吧
      shows: [QY-601]
      budget: 400

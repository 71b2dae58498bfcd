- id: not-sold-01
  turns:
    - say: 有无人机卖吗
      en: do you sell drones
      does: say-none
- id: not-sold-02
  turns:
    - say: sd卡128g的
      does: say-none
- id: not-sold-04
  turns:
    - say: 之前看的那个八爪鱼支架还有吗
      does: say-none
      never: [YL-TP506]
- id: not-sold-05
  turns:
    - say: gopro12兔笼
      does: say-none
      avoids: [(可以|能)(装|用)(在|于)?gopro]
- id: not-sold-07
  turns:
    - say: 环形灯
      never: [YL-LT606]
      does: say-none
    - say: 那直播用别的啥灯
      shows: [YL-LT603, YL-LT604]
- id: not-sold-08
  shop: tea
  turns:
    - say: 咖啡豆有么
      does: say-none
